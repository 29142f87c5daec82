// Calls that other BLAS libraries have got wrong, made as a user makes them.
#include <gmock/gmock.h>
#include <sys/mman.h>
#include <unistd.h>

#include <limits>
#include <numeric>

#include "tests/suites/right_values.hpp"

namespace ballast::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using Doubles = std::vector<double>;

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr Layout columns = Layout::column_major;

// Address space in which only the pages asked for can be touched.
class SparseMemory {
 public:
  explicit SparseMemory(std::size_t bytes)
      : bytes_(bytes), start_(mmap(nullptr, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0)) {}
  SparseMemory(const SparseMemory&) = delete;
  SparseMemory& operator=(const SparseMemory&) = delete;
  ~SparseMemory() { munmap(start_, bytes_); }

  // Columns of `rows` copies of `value`, `leading` elements apart, each of which ends where its page does.
  template <class T>
  T* matrix(Index rows, Index cols, Index leading, T value) {
    const Index page = getpagesize() / sizeof(T);
    for (Index j = 0; j < cols; ++j) {
      T* column = static_cast<T*>(start_) + j * leading;
      if (mprotect(column, getpagesize(), PROT_READ | PROT_WRITE) != 0) throw std::runtime_error("no address space");
      std::fill_n(column + page - rows, rows, value);
    }
    return static_cast<T*>(start_) + page - rows;
  }

 private:
  std::size_t bytes_;
  void* start_;
};

TEST_P(RightValues, ZeroBetaNeverReadsTheOutput) {
  const Doubles a{1, 2, 3, 4}, x{1, 1};
  Doubles y(2, not_a_number);
  computed(gemv(blas, Layout::row_major, Op::none, 2, 2, 1, a.data(), 2, x.data(), 1, 0, y.data(), 1));
  EXPECT_THAT(y, ElementsAre(3, 7));
}

TEST_P(RightValues, GemmWithZeroAlphaOrZeroKOnlyScales) {
  for (const Index k : {1, 0}) {
    double c = 5;
    computed(
        gemm(blas, columns, Op::none, Op::none, 1, 1, k, k == 0 ? 1 : 0, &not_a_number, 1, &not_a_number, 1, 2, &c, 1));
    EXPECT_EQ(c, 10);
  }
}

TEST_P(RightValues, GemvWithNoColumnsLeavesYAlone) {
  double y = 5;
  EXPECT_TRUE(gemv(blas, columns, Op::none, 1, 0, 1, &not_a_number, 1, &not_a_number, 1, 2, &y, 1));
  EXPECT_EQ(y, 5);
}

TEST_P(RightValues, TheNormNeitherOverflowsNorUnderflows) {
  for (const float unit : {1e20F, 1e-30F}) {
    const std::array x{3 * unit, 4 * unit};
    float norm = 0;
    computed(nrm2(blas, 2, x.data(), 1, &norm));
    EXPECT_FLOAT_EQ(norm, 5 * unit);
  }
}

TEST_P(RightValues, TheFirstOfEqualMaximaWins) {
  const std::array<float, 4> x{0, 5, 5, 0};
  Index index = -1;
  computed(iamax(blas, 4, x.data(), 1, &index));
  EXPECT_EQ(index, 1);
}

TEST_P(RightValues, AxpyTakesNegativeAndZeroIncrements) {
  const Doubles x{1, 2, 3};
  Doubles reversed(3), shifted = x;
  double sum = 0;
  computed(axpy(blas, 3, 1, x.data(), -1, reversed.data(), 1));
  computed(axpy(blas, 3, 1, &x[1], 0, shifted.data(), 1));
  computed(axpy(blas, 3, 1, x.data(), 1, &sum, 0));
  EXPECT_THAT(reversed, ElementsAre(3, 2, 1));
  EXPECT_THAT(shifted, ElementsAre(3, 4, 5));
  EXPECT_EQ(sum, 6);
}

TEST_P(RightValues, ATriangularSolveIsBackwardStable) {
  constexpr Index n = 16;
  std::vector<float> a(n * n, -1.1F), b(n);
  for (Index i = 0; i < n; ++i) {
    a[i * n + i] = 1;
    b[i] = static_cast<float>(1 - 1.1 * static_cast<double>(i));
  }
  std::vector<float> x = b;  // two equal columns, as one would be a trsv
  x.insert(x.end(), b.begin(), b.end());
  computed(trsm(blas, columns, Side::left, Uplo::lower, Op::none, Diag::non_unit, n, 2, 1, a.data(), n, x.data(), n));
  for (Index i = 0; i < 2 * n; ++i) {
    double residual = b[i % n];
    double scale = std::abs(residual);
    for (Index j = 0; j <= i % n; ++j) {
      const double term = double{a[j * n + i % n]} * x[i / n * n + j];
      residual -= term;
      scale += std::abs(term);
    }
    EXPECT_LE(std::abs(residual), 16 * std::numeric_limits<float>::epsilon() * scale);
  }
}

TEST_P(RightValues, ARealFactorScalesEachPartAlone) {
  std::complex<double> x{infinity, 1};
  computed(scal(blas, 1, 2.0, &x, 1));
  EXPECT_EQ(x, std::complex<double>(infinity, 2));
}

TEST_P(RightValues, SyrkFillsOneTriangleAlone) {
  constexpr Index n = 300, k = 9;
  const Doubles a(n * k, 1);
  for (const Uplo uplo : {Uplo::lower, Uplo::upper}) {
    Doubles c(n * n, -1), expected;
    for (Index at = 0; at < n * n; ++at) {
      expected.push_back((uplo == Uplo::lower ? at % n >= at / n : at % n <= at / n) ? k : -1);
    }
    computed(syrk(blas, columns, uplo, Op::none, n, k, 1, a.data(), n, 0, c.data(), n));
    EXPECT_TRUE(c == expected);
  }
}

TEST_P(RightValues, BatchedProductsAreExact) {
  constexpr Index count = 3;
  for (const auto& [m, n, k] : {std::array<Index, 3>{7, 7, 7}, {33, 65, 8}}) {
    Doubles a(count * m * k), b(count * k * n), c(count * m * n, not_a_number), expected(c.size());
    std::iota(a.begin(), a.end(), -40);
    std::iota(b.begin(), b.end(), -90);
    for (Index at = 0; at < count * m * n; ++at) {
      for (Index l = 0; l < k; ++l) expected[at] += a[(at / (m * n) * k + l) * m + at % m] * b[at / m * k + l];
    }
    const auto items = [](Doubles& data, Index rows, Index cols) {
      return View{Type::float64, Memory::host, data.data(), 0, rows, cols, 1, rows, rows * cols};
    };
    computed(blas.run({.a = items(a, m, k), .b = items(b, k, n), .c = items(c, m, n), .batch_count = count}));
    EXPECT_TRUE(c == expected);
  }
}

TEST_P(RightValues, UnreadElementsMayBeNan) {
  constexpr Index n = 70;
  Doubles a(n * n, not_a_number), b(n * n, 1), c(n * n);
  for (Index j = 0; j < n; ++j) std::fill(a.begin() + j * n + j + 1, a.begin() + j * n + n, 1);
  computed(trmm(blas, columns, Side::left, Uplo::lower, Op::none, Diag::unit, n, n, 1, a.data(), n, b.data(), n));
  EXPECT_EQ(b.back(), n);
  computed(trsm(blas, columns, Side::left, Uplo::lower, Op::none, Diag::unit, n, n, 1, a.data(), n, b.data(), n));
  EXPECT_THAT(b, Each(1));
  for (Index i = 0; i < n; ++i) a[i * n + i] = 1;
  computed(symm(blas, columns, Side::left, Uplo::lower, n, n, 1, a.data(), n, b.data(), n, 0, c.data(), n));
  EXPECT_THAT(c, Each(n));
}

TEST_P(RightValues, TheZerosOfATriangleNeverMeetAnInfinity) {
  const Doubles a{1, 1, not_a_number, 1};
  Doubles b{1, infinity, 1, 1};
  computed(trmm(blas, columns, Side::left, Uplo::lower, Op::none, Diag::non_unit, 2, 2, 1, a.data(), 2, b.data(), 2));
  EXPECT_THAT(b, ElementsAre(1, infinity, 1, 2));
}

// The page after each column cannot be touched. The second distance puts columns past 2^31 and 2^32 elements.
TEST_P(RightValues, NothingIsTouchedBetweenOrAfterColumnsHoweverFarApart) {
  constexpr Index n = 3;
  for (const Index leading : {Index{2} * getpagesize(), (Index{1} << 31) + getpagesize()}) {
    const std::size_t bytes = n * leading * sizeof(double);
    SparseMemory input(bytes), output(bytes);
    const double* a = input.matrix(n, n, leading, 2.0);
    double* c = output.matrix(n, n, leading, 1.0);
    computed(gemm(blas, columns, Op::none, Op::transpose, n, n, n, 1, a, leading, a, leading, 1, c, leading));
    computed(ger(blas, columns, n, n, 1, a, 1, a, leading, c, leading));
    for (Index j = 0; j < n; ++j) EXPECT_THAT(Doubles(c + j * leading, c + j * leading + n), Each(17));
    computed(gemv(blas, columns, Op::none, n, n, 1, a, leading, a, 1, 1, c, leading));
    double sum = 0;
    computed(dot(blas, n, a, leading, c, -leading, &sum));
    EXPECT_EQ(sum, n * 2 * 29);
  }
}

INSTANTIATE_TEST_SUITE_P(On, RightValues, testing::Values("reference", "opencl"),
                         [](const auto& backend) { return backend.param; });

}  // namespace
}  // namespace ballast::test
