// What Netlib's testers, which run the same templates through libblas.so.3, do not cover.
#include <gmock/gmock.h>

#include <limits>
#include <nlohmann/json.hpp>

#include "ballast/ballast.hpp"

namespace ballast::test {
namespace {

class Routines : public testing::Test {
 protected:
  static constexpr Layout rows = Layout::row_major;
  const Handle blas{{.backend = "reference"}};
  std::array<double, 16> a{}, b{}, c{};
};

TEST_F(Routines, AnErrorNamesTheFirstBadArgument) {
  const auto error = [&](Layout layout, Index m, const double* first, Index lda, Index ldc) {
    const Result result = gemm(blas, layout, Op::none, Op::none, m, 2, 3, 1, first, lda, b.data(), 3, 0, c.data(), ldc);
    EXPECT_EQ(result.status(), Status::invalid);
    return result.message();
  };
  EXPECT_EQ(error(Layout{}, -1, a.data(), 3, 2), "dgemm: layout is 0, which is not one of its choices");
  EXPECT_EQ(error(rows, -1, a.data(), 0, 2), "dgemm: m is -1, but must be at least 0");
  EXPECT_EQ(error(rows, 1, a.data(), 2, 1), "dgemm: lda is 2, but must be at least 3");
  EXPECT_EQ(error(Layout::column_major, 2, a.data(), 2, 1), "dgemm: ldc is 1, but must be at least 2");
  EXPECT_EQ(error(rows, 1, nullptr, 3, 2), "dgemm: a is null");
  EXPECT_EQ(spr(blas, rows, Uplo::upper, 1, 1, a.data(), 0, c.data()).message(),
            "dspr: incx is 0, which only level 1 allows");
  EXPECT_EQ(nrm2(blas, 0, a.data(), 1, nullptr).message(), "dnrm2: result is null");
  EXPECT_EQ(rotm(blas, 1, a.data(), 1, b.data(), 1, nullptr).message(), "drotm: param is null");
}

TEST_F(Routines, SizesPastAnyAddressAreRefused) {
  constexpr Index huge = std::numeric_limits<Index>::max();
  EXPECT_EQ(axpy(blas, huge, 1, a.data(), -huge, c.data(), 1).status(), Status::invalid);
  EXPECT_EQ(gbmv(blas, rows, Op::none, 2, 2, huge, huge, 1, a.data(), 1, b.data(), 1, 0, c.data(), 1).status(),
            Status::invalid);
}

TEST_F(Routines, QuickReturnsNeedNoArraysAndAreNotCounted) {
  double* none = nullptr;
  double norm = -1;
  EXPECT_TRUE(copy(blas, -1, none, 1, none, 1));
  EXPECT_TRUE(axpy(blas, 3, 0, none, 1, none, 1));
  EXPECT_TRUE(scal(blas, 3, 2, none, 0));
  EXPECT_TRUE(syrk(blas, rows, Uplo::lower, Op::none, 2, 0, 1, none, 1, 1, none, 2));
  EXPECT_TRUE(asum(blas, 3, none, -1, &norm));
  EXPECT_EQ(norm, 0);
  EXPECT_EQ(nlohmann::json::parse(blas.report())["calls"]["reference"], 0);
}

TEST_F(Routines, AZeroAlphaNeedsNoInputs) {
  c[0] = 5;
  EXPECT_TRUE(gemm(blas, rows, Op::none, Op::none, 1, 1, 1, 0, nullptr, 1, nullptr, 1, 2, c.data(), 1));
  EXPECT_EQ(c[0], 10);
}

TEST_F(Routines, GemmtrIsATriangleOfGemm) {
  using Z = std::complex<double>;
  const std::array<Z, 6> left{{{1, 2}, {3, -1}, {0, 4}, {2, 2}, {-3, 1}, {5, 0}}};
  const std::array<Z, 6> right{{{2, 1}, {-1, 1}, {4, 3}, {0, -2}, {1, 1}, {3, 7}}};
  const Z alpha{1, -1}, beta{0, 2}, before{1, 3};
  for (const Layout layout : {rows, Layout::column_major}) {
    const Index ld = layout == rows ? 3 : 2;
    std::vector<Z> whole(4, before), triangle = whole;
    ASSERT_TRUE(gemm(blas, layout, Op::none, Op::conjugate_transpose, 2, 2, 3, alpha, left.data(), ld, right.data(), ld,
                     beta, whole.data(), 2));
    ASSERT_TRUE(gemmtr(blas, layout, Uplo::upper, Op::none, Op::conjugate_transpose, 2, 3, alpha, left.data(), ld,
                       right.data(), ld, beta, triangle.data(), 2));
    whole[layout == rows ? 2 : 1] = before;
    EXPECT_EQ(triangle, whole);
  }
}

TEST_F(Routines, WideDotsKeepWhatFloatLoses) {
  const std::array x{1e8F, 1.0F}, y{1.0F, 1.0F};
  double wide = 0;
  float sum = -1e8F;
  EXPECT_TRUE(dsdot(blas, 2, x.data(), 1, y.data(), 1, &wide));
  EXPECT_TRUE(sdsdot(blas, 2, x.data(), 1, y.data(), 1, &sum));
  EXPECT_EQ(wide, 1e8 + 1);
  EXPECT_EQ(sum, 1);
}

}  // namespace
}  // namespace ballast::test
