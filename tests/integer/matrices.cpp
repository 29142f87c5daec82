#include "tests/integer/matrices.hpp"

#include <cmath>
#include <memory>

#include "core/types.hpp"
#include "core/view_facts.hpp"

namespace ballast::test {
namespace {

std::vector<double> drawn(Index rows, Index cols, Index parts, const Draw& draw) {
  std::vector<double> numbers(rows * cols * parts);
  for (Index at = 0; at < std::ssize(numbers); ++at) numbers[at] = draw(at / parts % rows, at / parts / rows);
  return numbers;
}

// Keeps the rounding errors of each product and each sum, which gives it about 106 bits.
class ExactSum {
 public:
  void add(double x, double y) {
    const double term = x * y, sum = high_ + term, taken = sum - high_;
    low_ += std::fma(x, y, -term) + ((high_ - (sum - taken)) + (term - taken));
    high_ = sum;
  }
  [[nodiscard]] double error_of(double computed) const { return (computed - high_) - low_; }

 private:
  double high_ = 0, low_ = 0;
};

}  // namespace

Draw gaussian(unsigned seed) {
  return
      [random = std::make_shared<std::mt19937_64>(seed)](Index, Index) { return std::normal_distribution()(*random); };
}

HostProduct::HostProduct(Type type, Index m, Index n, Index k, const Draw& draw_a, const Draw& draw_b)
    : a(drawn(m, k, bytes_of(type) / 8, draw_a)),
      b(drawn(k, n, bytes_of(type) / 8, draw_b)),
      c(m * n * bytes_of(type) / 8, NAN),
      call{.a = dense_view(type, Memory::host, a.data(), m, k, m),
           .b = dense_view(type, Memory::host, b.data(), k, n, k),
           .c = dense_view(type, Memory::host, c.data(), m, n, m)} {}

double HostProduct::largest_error() const {
  const auto at = [&](const View& view, Index i, Index j) {
    if (is_complex(view.type)) return static_cast<const Scalar*>(view.data)[view.position(i, j)];
    return Scalar(static_cast<const double*>(view.data)[view.position(i, j)]);
  };
  double largest = 0;
  for (Index j = 0; j < call.c.cols; ++j) {
    for (Index i = call.c.stored_rows(j).begin; i < call.c.stored_rows(j).end; ++i) {
      ExactSum real, imaginary;
      double magnitude = 0;
      for (Index step = 0; step < call.a.cols; ++step) {
        const Scalar x = at(call.a, i, step), y = at(call.b, step, j);
        real.add(x.real(), y.real());
        magnitude += std::abs(x) * std::abs(y);
        if (!is_complex(call.type())) continue;
        real.add(-x.imag(), y.imag());
        imaginary.add(x.real(), y.imag());
        imaginary.add(x.imag(), y.real());
      }
      const Scalar computed = at(call.c, i, j);
      const double error = std::hypot(real.error_of(computed.real()), imaginary.error_of(computed.imag()));
      if (error != 0) largest = std::isnan(error) ? INFINITY : std::max(largest, error / magnitude / 0x1p-53);
    }
  }
  return largest;
}

}  // namespace ballast::test
