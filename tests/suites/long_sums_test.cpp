// Single-precision sums so long that one running total would lose their tails.
#include <complex>
#include <vector>

#include "tests/suites/right_values.hpp"

namespace ballast::test {
namespace {

class ManyTerms : public RightValues {
 protected:
  // One running sum of these is off by 1%.
  static constexpr Index n = 1 << 20;
  static constexpr float tenth = 0.1F, total = tenth * n;
  static constexpr Layout by_columns = Layout::column_major;
  const std::vector<float> tenths = std::vector(2 * n, tenth), ones = std::vector(2 * n, 1.0F);

  static auto is_near(float expected, float share = 1e-5F) { return testing::FloatNear(expected, share * expected); }
};

TEST_P(ManyTerms, ADotProductCountsPastTheDigitsOfAFloat) {
  const float one = 1;
  float count = 0;
  computed(dot(blas, 1 << 25, &one, 0, &one, 0, &count));
  EXPECT_EQ(count, 0x1p25F);
}

TEST_P(ManyTerms, ReductionsKeepTheirTails) {
  float result = 0;
  for (const Index step : {1, 2}) {
    computed(dot(blas, n, tenths.data(), step, ones.data(), step, &result));
    EXPECT_THAT(result, is_near(total));
    computed(asum(blas, n, tenths.data(), step, &result));
    EXPECT_THAT(result, is_near(total));
    computed(sum(blas, n, tenths.data(), step, &result));
    EXPECT_THAT(result, is_near(total));
    computed(nrm2(blas, n, tenths.data(), step, &result));
    EXPECT_THAT(result, is_near(tenth * 1024));
  }
}

TEST_P(ManyTerms, AnInfinityOutlastsThem) {
  std::vector<float> x = ones;
  x[5] = INFINITY;
  float result = 0;
  computed(sum(blas, n, x.data(), 1, &result));
  EXPECT_EQ(result, INFINITY);
}

TEST_P(ManyTerms, ComplexAndHalfTypesKeepThemToo) {
  const std::vector<std::complex<float>> x(n, tenth), y(n, {1, 2});
  std::complex<float> product;
  computed(dotc(blas, n, x.data(), 1, y.data(), 1, &product));
  EXPECT_THAT((std::array{product.real(), product.imag() / 2}), testing::Each(is_near(total)));

  const std::vector<Float16> halves(n, Float16(tenth));
  float result = 0;
  computed(asum(blas, n, halves.data(), 1, &result));
  EXPECT_THAT(result, is_near(static_cast<float>(halves[0]) * n));
}

TEST_P(ManyTerms, AMatrixTimesAVectorKeepsThem) {
  std::array<float, 2> y{};
  computed(gemv(blas, by_columns, Op::none, 2, n, 1, tenths.data(), 2, ones.data(), 1, 0, y.data(), 1));
  EXPECT_THAT(y, testing::Each(is_near(total)));
  computed(gemv(blas, by_columns, Op::transpose, n, 2, 1, tenths.data(), n, ones.data(), 1, 0, y.data(), 1));
  EXPECT_THAT(y, testing::Each(is_near(total)));
  computed(gbmv(blas, by_columns, Op::transpose, n, 1, n - 1, 0, 1, tenths.data(), n, ones.data(), 1, 0, y.data(), 1));
  EXPECT_THAT(y[0], is_near(total));
}

// gemm on a device adds up blocks of the inner extent in float, as a CPU library does.
TEST_P(ManyTerms, AProductOfMatricesKeepsThem) {
  std::array<float, 4> c{};
  computed(gemm(blas, by_columns, Op::none, Op::none, 2, 2, n, 1, tenths.data(), 2, ones.data(), n, 0, c.data(), 2));
  EXPECT_THAT(c, testing::Each(is_near(total, 1e-4F)));
  computed(syrk(blas, by_columns, Uplo::lower, Op::transpose, 2, n, 1, tenths.data(), n, 0, c.data(), 2));
  EXPECT_THAT(c[1], is_near(tenth * total, 1e-4F));
}

// Each term of the last row is half a unit in the last place of its right-hand side.
TEST_P(ManyTerms, ASolveKeepsThem) {
  constexpr Index order = 2049;
  std::vector<float> by_rows(order * (order + 1) / 2), x(order, 1);
  std::fill(by_rows.end() - order, by_rows.end(), -1);
  x.back() = 0x1p24F;
  computed(tpsv(blas, Layout::row_major, Uplo::lower, Op::none, Diag::unit, order, by_rows.data(), x.data(), 1));
  EXPECT_NEAR(x.back(), 0x1p24F + order - 1, 64);
}

INSTANTIATE_TEST_SUITE_P(On, ManyTerms, testing::Values("reference", "opencl"),
                         [](const auto& backend) { return backend.param; });

}  // namespace
}  // namespace ballast::test
