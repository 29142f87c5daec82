// Values that small integers cannot show: the ends of the range, infinities and the edges of memory.
#include <gmock/gmock.h>
#include <sys/mman.h>

#include <cmath>
#include <limits>
#include <vector>

#include "backends/reference/reference.hpp"
#include "core/call_facts.hpp"
#include "core/error.hpp"

namespace ballast {
namespace {

using testing::ElementsAre;

constexpr double infinity = std::numeric_limits<double>::infinity();

template <class T>
View matrix_of(std::vector<T>& values, Index rows, Index cols) {
  return dense_view(type_of<T>, Memory::host, values.data(), rows, cols, rows);
}

template <class T>
View column_of(std::vector<T>& values) {
  return matrix_of(values, std::ssize(values), 1);
}

template <class Result, class T>
Result reduced(Reduction reduction, std::vector<T> values) {
  std::vector<Result> result(1);
  reference::run(
      {.operation = Operation::reduce, .a = column_of(values), .c = column_of(result), .reduction = reduction});
  return result[0];
}

template <class T>
Real<T> norm_of(std::vector<T> values) {
  return reduced<Real<T>>(Reduction::euclidean_norm, std::move(values));
}

TEST(ReferenceValues, ZeroAlphaOrNoInnerDimensionOnlyScales) {
  std::vector<double> a{std::nan("")}, c{5};
  reference::run({.a = column_of(a), .b = column_of(a), .c = column_of(c), .alpha = 0, .beta = 2});
  EXPECT_EQ(c[0], 10);
  reference::run({.a = matrix_of(a, 1, 0), .b = matrix_of(a, 0, 1), .c = column_of(c), .alpha = infinity, .beta = 2});
  EXPECT_EQ(c[0], 20);
}

TEST(ReferenceValues, TheNormNeitherOverflowsNorUnderflows) {
  EXPECT_FLOAT_EQ(norm_of<float>({3e20F, 4e20F}), 5e20F);
  EXPECT_FLOAT_EQ(norm_of<float>({3e-30F, 4e-30F}), 5e-30F);
  EXPECT_DOUBLE_EQ(norm_of<double>({0.9e308, 1.2e308}), 1.5e308);
  EXPECT_DOUBLE_EQ(norm_of<Scalar>({{3e-200, 4e-200}}), 5e-200);
  EXPECT_EQ(norm_of<double>({0x3p-1074, 0x4p-1074}), 0x5p-1074);
}

// One running sum in single precision is off by 0.7 here.
TEST(ReferenceValues, TheNormOfALongVectorKeepsItsTail) {
  EXPECT_NEAR(norm_of(std::vector<float>(1'000'000, 0.1F)), 100, 1e-3);
}

TEST(ReferenceValues, TheNormPassesOnInfinityAndNan) {
  EXPECT_EQ(norm_of<double>({1, infinity, -infinity}), infinity);
  EXPECT_TRUE(std::isnan(norm_of<double>({infinity, std::nan(""), 1})));
}

TEST(ReferenceValues, AWideAccumulatorKeepsWhatFloatLoses) {
  std::vector<float> x{0x1p24F, 1, -0x1p24F}, ones{1, 1, 1}, narrow{2};
  std::vector<double> wide{0};
  Call call{.operation = Operation::dot,
            .a = column_of(x),
            .b = column_of(ones),
            .c = column_of(wide),
            .accumulator = Type::float64};
  reference::run(call);
  EXPECT_EQ(wide[0], 1);
  call.c = column_of(narrow);
  call.beta = 1;
  reference::run(call);
  EXPECT_EQ(narrow[0], 3);
}

TEST(ReferenceValues, TheZerosOfATriangleNeverMeetAnInfinity) {
  std::vector<double> a{1, 2, std::nan(""), 3}, x{1, infinity};
  View lower = matrix_of(a, 2, 2);
  lower.structure = Structure::triangular;
  reference::run({.operation = Operation::trmul, .a = lower, .c = column_of(x)});
  EXPECT_THAT(x, ElementsAre(1, infinity));
}

TEST(ReferenceValues, ColumnsMayLieFarApartWithNothingMappedBetween) {
  constexpr Index page = 65536, leading = (Index{1} << 31) + page, length = (leading + page) * sizeof(float);
  auto* start =
      static_cast<float*>(mmap(nullptr, length, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0));
  ASSERT_NE(start, MAP_FAILED);
  constexpr Index per_page = page / sizeof(float);
  float* const last = start + per_page - 1;
  for (const Index j : {0, 1}) {
    ASSERT_EQ(mprotect(start + j * leading, page, PROT_READ | PROT_WRITE), 0);
    last[j * leading] = static_cast<float>(3 + j);
  }
  std::vector<float> x{10, 1}, y{0};
  reference::run(
      {.a = dense_view(Type::float32, Memory::host, last, 1, 2, leading), .b = column_of(x), .c = column_of(y)});
  EXPECT_EQ(y[0], 34);
  munmap(start, length);
}

TEST(ReferenceValues, ABandOfAMillionRowsCostsOnlyItsBand) {
  constexpr Index n = 1'000'000;
  std::vector<float> diagonals(2 * n, 1), x(n, 1), y(n);
  View band = matrix_of(diagonals, n, n);
  band.storage = Storage::band;
  band.structure = Structure::triangular;
  band.col_stride = band.lower_band = 1;
  reference::run({.a = band, .b = column_of(x), .c = column_of(y)});
  EXPECT_EQ(y.back(), 2);
  reference::run({.operation = Operation::trsolve, .a = band, .c = column_of(y)});
  EXPECT_TRUE(y == x);
}

TEST(ReferenceValues, DeviceBuffersAndMixedPrecisionsAreUnsupported) {
  std::vector<float> x{1};
  std::vector<double> y{2};
  Call call{.operation = Operation::copy, .a = column_of(x), .c = column_of(y)};
  EXPECT_EQ(guarded([&] { reference::run(call); }), BALLAST_UNSUPPORTED);
  call.a = call.c;
  call.a.memory = Memory::opencl;
  EXPECT_EQ(guarded([&] { reference::run(call); }), BALLAST_UNSUPPORTED);
  EXPECT_THAT(last_error(), testing::HasSubstr("host memory"));
  EXPECT_EQ(y[0], 2);
}

}  // namespace
}  // namespace ballast
