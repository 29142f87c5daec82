#include "backends/lapack/scaling.hpp"

#include <cmath>
#include <limits>
#include <numeric>

#include "core/types.hpp"

namespace ballast::lapack {
namespace {

// A sum of this many doublings of the largest number is out of reach of any matrix.
constexpr int headroom = 34;

Values row_sums(Primitives& on, const View& a, double weight, Power power) {
  return on.multiply(a, {Vector(a.cols), Values(a.cols, weight)}, power).magnitudes;
}

}  // namespace

Limits limits_of(Type type) {
  return visit_type(type, []<class T>(T) {
    using Of = std::numeric_limits<Real<T>>;
    return Limits{Of::epsilon(), Of::min(), Of::max_exponent};
  });
}

Wide infinity_norm(Primitives& on, const View& a) {
  if (a.empty()) return 0;
  for (const double weight : {1.0, std::ldexp(1.0, -headroom)}) {
    const Values sums = row_sums(on, a, weight, Power::first);
    if (std::ranges::all_of(sums, [](double sum) { return std::isfinite(sum); }))
      return static_cast<Wide>(std::ranges::max(sums)) / weight;
  }
  return std::numeric_limits<Wide>::quiet_NaN();
}

Wide frobenius_norm(Primitives& on, const View& a) {
  const Wide bound = infinity_norm(on, a);
  if (bound == 0 || !std::isfinite(bound)) return bound;
  const int most = limits_of(a.type).max_exponent - 4;
  const double weight = std::ldexp(1.0, std::clamp(-std::ilogb(bound), -most, most));
  const Values squares = row_sums(on, a, weight, Power::second);
  return std::sqrt(std::accumulate(squares.begin(), squares.end(), Wide(0))) / weight;
}

Scaling::Scaling(Primitives& on, const View& a, int least_exponent, int most_exponent) {
  const Wide norm = infinity_norm(on, a);
  is_finite_ = std::isfinite(norm);
  if (!is_finite_ || norm == 0) return;
  exponent_ = std::clamp(std::ilogb(norm), least_exponent, most_exponent) - std::ilogb(norm);
  shift_exponents(on, a, exponent_);
}

Scaling Scaling::to_unit(Primitives& on, const View& a) { return {on, a, 0, 0}; }

Scaling Scaling::into_range(Primitives& on, const View& a, int growth) {
  return {on, a, -headroom, std::max(limits_of(a.type).max_exponent - headroom - growth, 0)};
}

void Scaling::undo(Primitives& on, const View& a) const { shift_exponents(on, a, -exponent_); }

void Scaling::undo(Values& values) const {
  for (double& value : values) value = std::ldexp(value, -exponent_);
}

void shift_exponents(Primitives& on, const View& a, int exponent) {
  const int most = limits_of(a.type).max_exponent - 4;
  while (exponent != 0 && !a.empty()) {
    const int step = std::clamp(exponent, -most, most);
    on.run({.operation = Operation::scal, .c = a, .alpha = std::ldexp(1.0, step)});
    exponent -= step;
  }
}

}  // namespace ballast::lapack
