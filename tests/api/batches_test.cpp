#include <numeric>

#include "tests/api/each_backend.hpp"

namespace ballast {
namespace {

// Each batch is compared with a loop over the plain routine on the reference backend.
class Batches : public OnEachBackend {
 protected:
  static constexpr Layout layout = Layout::row_major;
  static constexpr Index count = 4, ld = 12, stride = 60;
  // Blocks of 5 x 6 in one matrix, so the items interleave.
  static constexpr std::array<Index, count> tiles{66, 0, 126, 6}, shared{7, 7, 1, 30},
      even{0, stride, 2 * stride, 3 * stride};

  static std::vector<float> signs(int seed) {
    std::vector<float> values(count * stride);
    for (float& value : values) value = (seed = seed * 75 % 65537) % 2 == 0 ? 1 : -1;
    return values;
  }

  template <class Plain>
  void expect_same(const Result& batch, const std::array<Index, count>& inputs, const std::array<Index, count>& outputs,
                   const Plain& plain) {
    ASSERT_TRUE(batch) << batch.message();
    std::vector<float> expected = signs(3);
    for (Index item = 0; item < count; ++item)
      ASSERT_TRUE(plain(&a[inputs[item]], &b[inputs[item]], &expected[outputs[item]]));
    EXPECT_EQ(c, expected);
    c = signs(3);
  }

  const Handle oracle{{.backend = "reference"}};
  const std::vector<float> a = signs(1), b = signs(2);
  std::vector<float> c = signs(3);
};

TEST_P(Batches, OfGemm) {
  const auto plain = [&](const float* x, const float* y, float* z) {
    return gemm(oracle, layout, Op::none, Op::transpose, 5, 3, 7, 2, x, ld, y, ld, -1, z, ld);
  };
  expect_same(gemm_batch_strided(blas, layout, Op::none, Op::transpose, 5, 3, 7, 2, a.data(), ld, stride, b.data(), ld,
                                 stride, -1, c.data(), ld, stride, count),
              even, even, plain);
  expect_same(gemm_batch(blas, layout, Op::none, Op::transpose, 5, 3, 7, 2, a.data(), ld, shared.data(), b.data(), ld,
                         shared.data(), -1, c.data(), ld, tiles.data(), count),
              shared, tiles, plain);
}

TEST_P(Batches, OfGemv) {
  const auto plain = [&](const float* m, const float* x, float* y) {
    return gemv(oracle, layout, Op::none, 5, 6, 2, m, ld, x, -2, 3, y, ld);
  };
  expect_same(
      gemv_batch_strided(blas, layout, Op::none, 5, 6, 2, a.data(), ld, 0, b.data(), -2, 0, 3, c.data(), ld, 1, count),
      {}, {0, 1, 2, 3}, plain);
  expect_same(gemv_batch(blas, layout, Op::none, 5, 6, 2, a.data(), ld, shared.data(), b.data(), -2, shared.data(), 3,
                         c.data(), ld, tiles.data(), count),
              shared, tiles, plain);
}

TEST_P(Batches, OfAxpy) {
  const auto plain = [&](const float* x, const float*, float* y) { return axpy(oracle, 6, -3, x, 2, y, -1); };
  expect_same(axpy_batch_strided(blas, 6, -3, a.data(), 2, stride, c.data(), -1, stride, count), even, even, plain);
  expect_same(axpy_batch(blas, 6, -3, a.data(), 2, shared.data(), c.data(), -1, tiles.data(), count), shared, tiles,
              plain);
}

TEST_P(Batches, OfTrsm) {
  const auto plain = [&](const float* t, const float*, float* x) {
    return trsm(oracle, layout, Side::right, Uplo::upper, Op::none, Diag::unit, 5, 4, 2, t, ld, x, ld);
  };
  expect_same(trsm_batch_strided(blas, layout, Side::right, Uplo::upper, Op::none, Diag::unit, 5, 4, 2, a.data(), ld,
                                 stride, c.data(), ld, stride, count),
              even, even, plain);
  expect_same(trsm_batch(blas, layout, Side::right, Uplo::upper, Op::none, Diag::unit, 5, 4, 2, a.data(), ld,
                         shared.data(), c.data(), ld, tiles.data(), count),
              shared, tiles, plain);
}

TEST_P(Batches, OfMoreItemsThanOneLaunchTakes) {
  constexpr Index many = 32'770;
  std::vector<Index> offsets(many);
  for (Index item = 0; item < many; ++item) offsets[item] = item * 7 % many;
  std::vector<float> x(offsets.size()), y(x.size());
  std::iota(x.begin(), x.end(), 1);
  ASSERT_TRUE(axpy_batch(blas, 1, 1, x.data(), 1, offsets.data(), y.data(), 1, offsets.data(), many));
  EXPECT_TRUE(x == y);
}

TEST_P(Batches, WithAMistakeAreNamedAndChangeNothing) {
  const auto strided = [&](Index stride_y, Index items) {
    return axpy_batch_strided(blas, 6, 1, a.data(), 1, 0, c.data(), 1, stride_y, items).message();
  };
  const auto listed = [&](const Index* offsets) {
    return axpy_batch(blas, 6, 1, a.data(), 1, shared.data(), c.data(), 1, offsets, count).message();
  };
  EXPECT_EQ(strided(5, 2), "saxpy_batch_strided: stride_y is 5, which makes the outputs of the batch overlap");
  EXPECT_EQ(strided(6, -1), "saxpy_batch_strided: count is -1, but must be at least 0");
  EXPECT_EQ(listed(nullptr), "saxpy_batch: offsets_y is null");
  EXPECT_EQ(listed(std::array<Index, count>{40, 0, 20, 5}.data()),
            "saxpy_batch: y: the outputs of items 1 and 3 of the batch overlap");
  EXPECT_TRUE(axpy_batch(blas, 6, 1, nullptr, 1, nullptr, static_cast<float*>(nullptr), 1, nullptr, 0));
  EXPECT_EQ(c, signs(3));
  EXPECT_EQ(strided(6, 2), "");
}

INSTANTIATE_TEST_SUITE_P(, Batches, each_backend);

}  // namespace
}  // namespace ballast
