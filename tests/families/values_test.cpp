// Values that BLAS libraries have got wrong, each computed by OpenCL in a caller's buffers.
#include <gmock/gmock.h>

#include <cmath>

#include "core/call_facts.hpp"
#include "tests/families/device_runner.hpp"

namespace ballast::test {
namespace {

using testing::ElementsAre;
using Floats = std::vector<float>;
using enum Operation;

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
constexpr float infinity = std::numeric_limits<float>::infinity();

View matrix(Index rows, Index cols, Type type = Type::float32) {
  return dense_view(type, Memory::host, nullptr, rows, cols, rows);
}

View strided(Index rows, Index stride = 1, Type type = Type::float32) {
  View view = matrix(rows, 1, type);
  view.row_stride = stride;
  view.offset = stride < 0 ? (1 - rows) * stride : 0;
  return view;
}

View lower(Index order, Structure structure) {
  View view = matrix(order, order);
  view.structure = structure;
  return view;
}

// The memory of c after the call.
template <class Input = float, class Output = float>
std::vector<Output> computed(const Call& call, std::vector<Input> a, std::vector<Input> b, std::vector<Output> c) {
  DeviceRunner::shared().run(call, {std::as_writable_bytes(std::span(a)), std::as_writable_bytes(std::span(b)),
                                    std::as_writable_bytes(std::span(c))});
  return c;
}

template <class Formula>
Floats tabulated(Index rows, Index cols, Formula formula) {
  Floats values;
  for (Index j = 0; j < cols; ++j) {
    for (Index i = 0; i < rows; ++i) values.push_back(static_cast<float>(formula(i, j)));
  }
  return values;
}

template <class Real>
Real norm(const std::vector<Real>& x) {
  const Call call{.operation = reduce,
                  .a = strided(std::ssize(x), 1, type_of<Real>),
                  .c = strided(1, 1, type_of<Real>),
                  .reduction = Reduction::euclidean_norm};
  return computed<Real, Real>(call, x, {}, {-1})[0];
}

Index index_of_max(const Floats& x) {
  const Call call{.operation = reduce,
                  .a = strided(std::ssize(x)),
                  .c = strided(1, 1, Type::int64),
                  .reduction = Reduction::index_of_max_magnitude};
  return computed<float, Index>(call, x, {}, {-1})[0];
}

TEST(Values, ZeroAlphaAndZeroInnerExtentOnlyScale) {
  EXPECT_THAT(computed({.a = matrix(1, 1), .b = matrix(1, 1), .c = matrix(1, 1), .alpha = 0, .beta = 2}, {not_a_number},
                       {1}, {5}),
              ElementsAre(10));
  EXPECT_THAT(computed({.a = matrix(1, 0), .b = matrix(0, 1), .c = matrix(1, 1), .beta = 2}, {0}, {0}, {5}),
              ElementsAre(10));
}

TEST(Values, ScalingByZeroStillMultiplies) {
  EXPECT_THAT(computed({.operation = scal, .c = strided(2), .alpha = 0}, {}, {}, {infinity, 3}),
              ElementsAre(testing::IsNan(), 0));
}

TEST(Values, NormsSurviveSquaresThatLeaveTheRange) {
  EXPECT_FLOAT_EQ(norm<float>({3e20F, 4e20F}), 5e20F);
  EXPECT_FLOAT_EQ(norm<float>({3e-30F, 4e-30F}), 5e-30F);
  EXPECT_DOUBLE_EQ(norm<double>({3e300, 4e300}), 5e300);
  EXPECT_DOUBLE_EQ(norm<double>({3e-300, 4e-300}), 5e-300);
}

TEST(Values, NormsJoinPartsOfAnyTwoSizes) {
  for (int exponent = -120; exponent < 125; ++exponent) {
    EXPECT_FLOAT_EQ(norm<float>({std::ldexp(3.0F, exponent), std::ldexp(4.0F, exponent)}), std::ldexp(5.0F, exponent))
        << exponent;
  }
  EXPECT_EQ(norm<float>({1e-30F, infinity, 1}), infinity);
  EXPECT_THAT(norm<float>({1e30F, not_a_number}), testing::IsNan());
  EXPECT_THAT(norm<float>({1e-30F, not_a_number}), testing::IsNan());
}

TEST(Values, ALaterElementWinsOnlyIfGreater) {
  EXPECT_EQ(index_of_max({0, 5, -5, 0}), 1);
  EXPECT_EQ(index_of_max({0, 0, 0}), 0);
  EXPECT_EQ(index_of_max({1, not_a_number, 2}), 2);
  EXPECT_EQ(index_of_max({not_a_number, 1, infinity}), 0);
}

TEST(Values, IncrementsMayBeNegativeOrZero) {
  const auto added = [](Index x_stride, const Floats& x, Index y_stride, const Floats& y) {
    return computed({.operation = axpy, .a = strided(3, x_stride), .c = strided(3, y_stride), .beta = 1}, x, {}, y);
  };
  EXPECT_THAT(added(-1, {1, 2, 3}, 1, {0, 0, 0}), ElementsAre(3, 2, 1));
  EXPECT_THAT(added(0, {2}, 1, {1, 2, 3}), ElementsAre(3, 4, 5));
  EXPECT_THAT(added(1, {1, 2, 3}, 0, {0}), ElementsAre(6));
}

TEST(Values, AWideAccumulatorKeepsWhatFloatWouldLose) {
  const Floats x{0x1p30F, 1, -0x1p30F}, y{1, 1, 1};
  Call call{
      .operation = dot, .a = strided(3), .b = strided(3), .c = strided(1), .beta = 1, .accumulator = Type::float64};
  EXPECT_THAT(computed(call, x, y, {2}), ElementsAre(3));
  call.c.type = Type::float64;
  EXPECT_THAT(computed(call, x, y, std::vector{0x1p-20}), ElementsAre(1 + 0x1p-20));
}

// Inverting this triangle leaves a backward error of thousands of epsilons.
TEST(Values, SolvesSubstitute) {
  constexpr Index n = 16;
  const Floats a = tabulated(n, n, [](Index i, Index j) { return i == j ? 1 : i > j ? -1.1 : 0; });
  for (const Index cols : {1, 3}) {
    const Floats b = tabulated(n, cols, [](Index i, Index) { return 1 - 1.1 * static_cast<double>(i); });
    const Floats x =
        computed({.operation = trsolve, .a = lower(n, Structure::triangular), .c = matrix(n, cols)}, a, {}, b);
    for (Index i = 0; i < n; ++i) {
      double residual = b[i], size = std::abs(b[i]);
      for (Index j = 0; j <= i; ++j) {
        residual -= double{a[i + j * n]} * x[j];
        size += std::abs(double{a[i + j * n]} * x[j]);
      }
      EXPECT_LE(std::abs(residual), 16 * std::numeric_limits<float>::epsilon() * size);
    }
  }
}

TEST(Values, SolvesDivideRatherThanMultiplyByAReciprocal) {
  const Call call{.operation = trsolve, .a = lower(1, Structure::triangular), .c = matrix(1, 2)};
  EXPECT_THAT(computed(call, {41}, {}, {41, 123}), ElementsAre(1, 3));
  EXPECT_THAT(computed(call, {2}, {}, {infinity, 0}), ElementsAre(infinity, 0));
  EXPECT_THAT(computed(call, {0}, {}, {-1, 0}), ElementsAre(-infinity, testing::IsNan()));
}

// The last row of c is infinite, and a lower triangle carries it into no other.
TEST(Values, TheZerosOfATriangleMeetNoData) {
  constexpr Index n = 150;
  View a = lower(n, Structure::triangular);
  a.unit_diagonal = true;
  const Floats stored = tabulated(n, n, [](Index i, Index j) { return i > j ? 0 : not_a_number; });
  for (const Index cols : {1, 5}) {
    const Floats c = tabulated(n, cols, [](Index i, Index) { return i == n - 1 ? infinity : 2; });
    EXPECT_EQ(computed({.operation = trmul, .a = a, .c = matrix(n, cols)}, stored, {}, c), c);
    EXPECT_EQ(computed({.operation = trsolve, .a = a, .c = matrix(n, cols)}, stored, {}, c), c);
    EXPECT_EQ(computed({.a = a, .b = matrix(n, cols), .c = matrix(n, cols)}, stored, c, c), c);
  }
}

// Visiting the whole square would take 10^11 steps, and this test would time out.
TEST(Values, ALongNarrowBandCostsItsWidth) {
  constexpr Index n = 400'000;
  View a = lower(n, Structure::triangular);
  a.storage = Storage::band;
  a.lower_band = a.col_stride = 1;
  const Floats differences = tabulated(2, n, [](Index i, Index) { return i == 0 ? 1 : -1; });
  const Floats counts = computed({.operation = trsolve, .a = a, .c = strided(n)}, differences, {}, Floats(n, 1));
  EXPECT_TRUE(counts == tabulated(n, 1, [](Index i, Index) { return i + 1; }));
  EXPECT_TRUE(computed({.operation = trmul, .a = a, .c = strided(n)}, differences, {}, counts) == Floats(n, 1));
}

TEST(Values, LongSumsAreTheSameFromRunToRun) {
  const Floats x = tabulated(300'000, 1, [](Index i, Index) { return std::sin(i); });
  const Call call{.operation = dot, .a = strided(std::ssize(x)), .b = strided(std::ssize(x), -1), .c = strided(1)};
  const Floats first = computed(call, x, x, {0});
  for (int run = 0; run < 5; ++run) EXPECT_EQ(computed(call, x, x, {0}), first);
}

}  // namespace
}  // namespace ballast::test
