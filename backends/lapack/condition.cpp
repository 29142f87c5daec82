// gecon and pocon: Hager's estimate of the 1-norm of an inverse, with Higham's extra trial vector.
#include <cmath>

#include "backends/lapack/algebra.hpp"
#include "backends/lapack/routines.hpp"
#include "backends/lapack/scaling.hpp"

namespace ballast::lapack {
namespace {

constexpr int most_ascents = 4;

Wide one_norm(const Vector& x) {
  Wide sum = 0;
  for (const Scalar& element : x) sum += std::abs(element);
  return sum;
}

// Looks for the vector that the inverse of a product of two triangles stretches most, and keeps it in `work`.
class InverseNorm {
 public:
  // Trial vectors have elements of about this `size`.
  InverseNorm(Primitives& on, const std::array<View, 2>& factors, double size, Work& work)
      : on_(on), factors_(factors), size_(size), work_(work) {}

  // The estimate is never above the norm. It is not finite if a solve has overflowed.
  Wide estimate() {
    const Index n = factors_[0].rows;
    try_vector(Vector(n, size_));
    for (Index ascent = 0, column = -1; n > 1 && ascent < most_ascents; ++ascent) {
      const Index next = steepest_column();
      if (std::exchange(column, next) == next) break;
      Vector unit(n);
      unit[column] = size_;
      if (!try_vector(unit)) break;
    }
    Vector alternating(n);
    for (Index i = 0; i < n; ++i)
      alternating[i] = (i % 2 == 0 ? size_ : -size_) * (1 + static_cast<double>(i) / static_cast<double>(n));
    try_vector(alternating);
    return best_;
  }

 private:
  Vector solved(const Vector& x, const View& first, const View& second) {
    const Temporary column = column_of(on_, first.type, x);
    solve_left(on_, first, column);
    solve_left(on_, second, column);
    return read(on_, column);
  }

  // Returns whether x beats the vectors before it.
  bool try_vector(const Vector& x) {
    if (!std::isfinite(best_)) return false;
    Vector y = solved(x, factors_[0], factors_[1]);
    const Wide stretch = one_norm(y) / one_norm(x);
    if (stretch <= best_) return false;
    best_ = stretch;
    work_.right_side = x;
    work_.solution = std::move(y);
    return std::isfinite(best_);
  }

  Index steepest_column() {
    Vector signs = work_.solution;
    for (Scalar& element : signs) element = size_ * (element == 0.0 ? 1 : element / std::abs(element));
    const Vector slopes = solved(signs, adjoint(factors_[1]), adjoint(factors_[0]));
    return std::ranges::max_element(slopes, {}, [](Scalar slope) { return std::abs(slope); }) - slopes.begin();
  }

  Primitives& on_;
  std::array<View, 2> factors_;
  double size_;
  Work& work_;
  Wide best_ = -1;
};

}  // namespace

std::array<View, 2> conditioned_factors(const LapackCall& call, const View& a) {
  if (call.routine == LapackRoutine::pocon) return {cholesky_lower(a), adjoint(cholesky_lower(a))};
  if (call.infinity_norm) return {adjoint(upper_triangle(a)), adjoint(unit_lower_triangle(a))};
  return {unit_lower_triangle(a), upper_triangle(a)};
}

void estimate_condition(Primitives& on, const LapackCall& call, Work& work) {
  const double norm = call.numbers[0];
  work.values = {work.a.empty() ? 1 : std::isnan(norm) ? norm : 0};
  if (work.a.empty() || !(norm > 0) || first_zero_on_diagonal(on, work.a) != 0) return;
  // With vectors as small as the matrix, a solve overflows only if the condition number does.
  const Limits limits = limits_of(call.type());
  const double size = std::ldexp(1.0, std::ilogb(std::clamp(norm, limits.least_normal, 1.0)));
  const Wide inverse_norm = InverseNorm(on, conditioned_factors(call, work.a), size, work).estimate();
  if (inverse_norm > 0) work.values[0] = static_cast<double>(1 / (inverse_norm * norm));
}

}  // namespace ballast::lapack
