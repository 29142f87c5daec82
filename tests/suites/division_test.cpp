// Solves whose quotients, dividends or divisors lie at the ends of the range.
#include <cmath>
#include <complex>
#include <limits>
#include <random>
#include <vector>

#include "tests/suites/right_values.hpp"

namespace ballast::test {
namespace {

template <class T>
struct Division {
  T dividend, divisor;
};

// Each part is within a few roundings of its own terms, which long double holds over the whole range.
template <class T>
bool is_quotient(T got, Division<T> division) {
  using Limits = std::numeric_limits<Real<T>>;
  const long double a = std::real(division.dividend), b = std::imag(division.dividend);
  const long double c = std::real(division.divisor), d = std::imag(division.divisor), norm = c * c + d * d;
  const auto is_near = [&](long double part, long double first, long double second) {
    const long double size = (std::abs(first) + std::abs(second)) / norm;
    return std::abs(part - (first + second) / norm) <= 4 * Limits::epsilon() * size + 2 * Limits::denorm_min();
  };
  return is_near(std::real(got), a * c, b * d) && is_near(std::imag(got), b * c, -a * d);
}

// Parts of any size, often near an end of the range, whose quotients do not overflow.
template <class T>
std::vector<Division<T>> hard_divisions(std::size_t count) {
  using R = Real<T>;
  constexpr int highest = std::numeric_limits<R>::max_exponent - 1;
  const int lowest = std::ilogb(std::numeric_limits<R>::denorm_min());
  std::mt19937 random(1);
  const auto between = [&](int low, int high) { return std::uniform_int_distribution(low, high)(random); };
  const auto exponent = [&] {
    const std::array kinds{between(lowest, lowest + 60), between(highest - 3, highest), between(lowest, highest), 0};
    return kinds.at(between(0, 3));
  };
  const auto part = [&](int power) {
    return std::ldexp(static_cast<R>(between(1000, 1999) * (between(0, 1) * 2 - 1)) / 1000, power);
  };
  const auto number = [&]() -> T {
    const int power = exponent();
    if constexpr (std::is_same_v<T, R>) {
      return part(power);
    } else {
      const T value{part(power), between(0, 4) == 0 ? 0 : part(between(0, 1) == 0 ? power : exponent())};
      return between(0, 1) == 0 ? value : T(value.imag(), value.real());
    }
  };
  const auto power_of = [](T x) { return std::ilogb(std::max(std::abs(std::real(x)), std::abs(std::imag(x)))); };
  std::vector<Division<T>> divisions;
  while (divisions.size() < count) {
    const Division<T> division{number(), number()};
    if (power_of(division.dividend) - power_of(division.divisor) < highest - 2) divisions.push_back(division);
  }
  return divisions;
}

class Quotients : public RightValues {
 protected:
  // The results of each solve of order 1.
  template <class T>
  std::vector<T> by_each_solve(T dividend, T divisor) {
    std::vector<T> x(7, dividend);
    computed(trsv(blas, by_columns, Uplo::lower, Op::none, Diag::non_unit, 1, &divisor, 1, x.data(), 1));
    computed(tbsv(blas, by_columns, Uplo::lower, Op::none, Diag::non_unit, 1, 0, &divisor, 1, &x[1], 1));
    computed(tpsv(blas, by_columns, Uplo::upper, Op::none, Diag::non_unit, 1, &divisor, &x[2], 1));
    computed(trsm(blas, by_columns, Side::left, Uplo::lower, Op::none, Diag::non_unit, 1, 2, 1, &divisor, 1, &x[3], 1));
    const T conjugate = conjugate_of(divisor);
    computed(trsm(blas, by_columns, Side::right, Uplo::lower, Op::conjugate_transpose, Diag::non_unit, 2, 1, 1,
                  &conjugate, 1, &x[5], 2));
    return x;
  }

  // A batch gives each division a solve of its own, and a diagonal matrix mixes easy and hard ones in one.
  template <class T>
  void expect_right_over_the_range() {
    constexpr Index count = 4000, order = 45;
    const auto divisions = hard_divisions<T>(count);
    for (const Index cols : {1, 2}) {
      std::vector<T> divisors, batch, diagonal(order * order), mixed(order * cols);
      for (const auto [dividend, divisor] : divisions) {
        divisors.push_back(divisor);
        batch.insert(batch.end(), cols, dividend);
      }
      for (Index i = 0; i < order; ++i) diagonal[i * (order + 1)] = divisors[i];
      for (Index i = 0; i < order * cols; ++i) mixed[i] = divisions[i % order].dividend;
      computed(trsm_batch_strided(blas, by_columns, Side::left, Uplo::lower, Op::none, Diag::non_unit, 1, cols, 1,
                                  divisors.data(), 1, 1, batch.data(), 1, cols, count));
      computed(trsm(blas, by_columns, Side::left, Uplo::upper, Op::none, Diag::non_unit, order, cols, 1,
                    diagonal.data(), order, mixed.data(), order));
      for (Index i = 0; i < count * cols; ++i) {
        const Division<T> division = divisions[i / cols];
        ASSERT_TRUE(is_quotient(batch[i], division))
            << division.dividend << " / " << division.divisor << " gave " << batch[i];
      }
      for (Index i = 0; i < order * cols; ++i) ASSERT_TRUE(is_quotient(mixed[i], divisions[i % order])) << i;
    }
  }

  static constexpr Layout by_columns = Layout::column_major;

 private:
  template <class T>
  static T conjugate_of(T x) {
    if constexpr (is_complex(type_of<T>)) x = std::conj(x);
    return x;
  }
};

using Z = std::complex<double>;
using testing::Each;

MATCHER_P(IsCloseTo, expected, "") { return std::abs(arg - expected) <= 1e-15 * std::abs(expected); }

TEST_P(Quotients, OfSubnormalAndHugeNumbersAreRightInEverySolve) {
  EXPECT_THAT(by_each_solve<Z>({0, 5e-324}, {0, 5e-324}), Each(Z(1)));
  EXPECT_THAT(by_each_solve<Z>(1e-300, {0, 1.5e-323}), Each(IsCloseTo(Z(0, -1e-300 / 1.5e-323))));
  EXPECT_THAT(by_each_solve<Z>(1e308, {1.5e308, 1.2e308}), Each(IsCloseTo(Z(1.5, -1.2) / 3.69)));
  EXPECT_THAT(by_each_solve<Z>({0, 0x1p-1074}, {0x1p-1000, 0x1p-1000}), Each(Z(0x1p-75, 0x1p-75)));
  EXPECT_THAT(by_each_solve<Z>({0x1p1023, 0x1p1023}, {1, 1}), Each(Z(0x1p1023)));
  EXPECT_THAT(by_each_solve<Z>({0x1p1023, 0x1p-1023}, {0x1p677, 0x1p-677}), Each(Z(0x1p346, -0x1p-1008)));
  EXPECT_THAT(by_each_solve(0x6p-1074, 0x3p-1074), Each(2));
  EXPECT_THAT(by_each_solve(0x3p1021, 0x3p1022), Each(0.5));
}

TEST_P(Quotients, FollowInfinitiesAndZeros) {
  constexpr double huge = std::numeric_limits<double>::infinity();
  for (const Z divisor : {Z(huge, 0), Z(0, -huge), Z(1, huge), Z(huge, huge)}) {
    EXPECT_THAT(by_each_solve<Z>({1, 1e308}, divisor), Each(Z(0))) << divisor;
  }
  EXPECT_THAT(by_each_solve<Z>({huge, 1}, 2), Each(Z(huge, 0.5)));
  EXPECT_THAT(by_each_solve<Z>(huge, {1, 1}), Each(Z(huge, -huge)));
  EXPECT_THAT(by_each_solve<Z>({1, -1}, 0), Each(Z(huge, -huge)));
  EXPECT_THAT(by_each_solve<Z>(1e300, {1e-300, 1e-300}), Each(Z(huge, -huge)));
  EXPECT_THAT(by_each_solve(1.0, huge), Each(0));
}

// The second unknown needs the first, which only the slow division gets right.
TEST_P(Quotients, AtTheEndsOfTheRangeFeedTheNextRows) {
  constexpr double tiny = 0x1p-1070;
  const std::array<Z, 4> a{Z(tiny, tiny), Z(0, tiny), 0, Z(tiny, -tiny)};
  for (const Index cols : {1, 2}) {
    std::vector<Z> x{{0, 2 * tiny}, {tiny, -tiny}, {0, 2 * tiny}, {tiny, -tiny}};
    x.resize(2 * cols);
    computed(trsm(blas, by_columns, Side::left, Uplo::lower, Op::none, Diag::non_unit, 2, cols, 1, a.data(), 2,
                  x.data(), 2));
    EXPECT_EQ(x[x.size() - 2], Z(1, 1));
    EXPECT_EQ(x.back(), Z(2));
  }
}

TEST_P(Quotients, AreRightOverTheWholeRange) {
  expect_right_over_the_range<float>();
  expect_right_over_the_range<double>();
  expect_right_over_the_range<std::complex<float>>();
  expect_right_over_the_range<Z>();
}

INSTANTIATE_TEST_SUITE_P(On, Quotients, testing::Values("reference", "opencl"),
                         [](const auto& backend) { return backend.param; });

}  // namespace
}  // namespace ballast::test
