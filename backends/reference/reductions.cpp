#include <algorithm>
#include <cmath>
#include <limits>

#include "backends/reference/matrix.hpp"
#include "backends/reference/routines.hpp"
#include "core/types.hpp"

namespace ballast::reference {
namespace {

template <class T, class Sum, class Result>
void dot(const Call& call) {
  const Matrix<T> a(call.a), b(call.b);
  const Matrix<Result> c(call.c);
  Sum sum = call.beta == 0.0 ? Sum(0) : scaled(scalar_as<Sum>(call.beta), Sum(c(0, 0)));
  for (Index i = 0; i < a.rows; ++i) sum += times(Sum(a(i, 0)), Sum(b(i, 0)));
  c.set(0, 0, static_cast<Result>(sum));
}

template <class T, class Sum>
Real<T> sum_of_magnitudes(const Matrix<T>& a) {
  Real<Sum> sum = 0;
  for (Index i = 0; i < a.rows; ++i) sum += magnitude(a(i, 0));
  return static_cast<Real<T>>(sum);
}

// A power of two brings the largest part near 1 without rounding, so that the squares stay in range.
template <class T>
Real<T> euclidean_norm(const Matrix<T>& a) {
  Real<T> largest = 0;
  for (Index i = 0; i < a.rows; ++i) {
    largest = std::max({largest, std::abs(std::real(a(i, 0))), std::abs(std::imag(a(i, 0)))});
  }
  int exponent = 0;
  std::frexp(largest, &exponent);
  constexpr int limit = std::numeric_limits<Real<T>>::max_exponent - 24;
  const Real<T> scale = std::ldexp(Real<T>(1), -std::clamp(exponent, -limit, limit));
  // Within a block the sum rounds as Netlib's does. Blocks are added in double, or a long vector's last terms would be
  // lost to rounding.
  constexpr Index block = 128;
  double sum = 0;
  for (Index first = 0; first < a.rows; first += block) {
    Real<T> part = 0;
    for (Index i = first; i < std::min(first + block, a.rows); ++i) part += std::norm(a(i, 0) * scale);
    sum += part;
  }
  return static_cast<Real<T>>(std::sqrt(sum) / scale);
}

template <class T, class Sum>
T plain_sum(const Matrix<T>& a) {
  Sum sum = 0;
  for (Index i = 0; i < a.rows; ++i) sum += a(i, 0);
  return static_cast<T>(sum);
}

template <class T>
Index index_of_extreme(const Matrix<T>& a, Reduction reduction) {
  const bool by_magnitude =
      reduction == Reduction::index_of_max_magnitude || reduction == Reduction::index_of_min_magnitude;
  const bool largest = reduction == Reduction::index_of_max_magnitude || reduction == Reduction::index_of_max;
  const auto rank = [&](Index i) {
    const Real<T> size = by_magnitude ? magnitude(a(i, 0)) : std::real(a(i, 0));
    return largest ? size : -size;
  };
  Index best = 0;
  for (Index i = 1; i < a.rows; ++i) {
    if (rank(i) > rank(best)) best = i;
  }
  return best;
}

template <class T, class Sum>
void reduce(const Call& call) {
  const Matrix<T> a(call.a);
  switch (call.reduction) {
    case Reduction::none: return dot<T, Sum, T>(call);
    case Reduction::sum: return Matrix<T>(call.c).set(0, 0, plain_sum<T, Sum>(a));
    case Reduction::sum_of_magnitudes: return Matrix<Real<T>>(call.c).set(0, 0, sum_of_magnitudes<T, Sum>(a));
    case Reduction::euclidean_norm: return Matrix<Real<T>>(call.c).set(0, 0, euclidean_norm(a));
    default: Matrix<Index>(call.c).column(0)[0] = index_of_extreme(a, call.reduction);
  }
}

}  // namespace

void run_reduction(const Call& call) {
  if (call.type() == Type::float32 && call.accumulator == Type::float64) {
    return for_each_batch_item(call,
                               call.c.type == Type::float64 ? dot<float, double, double> : dot<float, double, float>);
  }
  visit_type(call.type(), [&]<class T>(T) {
    for_each_batch_item(call, call.a.rows > longest_plain_sum ? reduce<T, LongSum<T>> : reduce<T, T>);
  });
}

}  // namespace ballast::reference
