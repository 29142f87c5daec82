#include <numeric>

#include "tests/api/each_backend.hpp"

namespace ballast {
namespace {

using testing::ElementsAre;

class Extensions : public OnEachBackend {};

TEST_P(Extensions, AxpbyAndHadamardReadOnlyWhatTheyNeed) {
  const std::array<float, 3> x{1, 2, 3};
  std::array<float, 3> y{NAN, NAN, NAN};
  ASSERT_TRUE(axpby(blas, 3, 2, x.data(), -1, 0, y.data(), 1));
  EXPECT_THAT(y, ElementsAre(6, 4, 2));
  ASSERT_TRUE(axpby(blas, 3, 0, nullptr, 1, -1, y.data(), 1));
  ASSERT_TRUE(hadamard(blas, 3, 2, x.data(), 1, y.data(), 1, 1, y.data(), 1));
  EXPECT_THAT(y, ElementsAre(-18, -20, -14));
}

TEST_P(Extensions, SumAndTheSearchesTakeTheFirstOfATie) {
  const std::array<float, 7> x{-3, 5, NAN, -7, 1, -1, 5};
  float total = 0;
  std::array<Index, 4> found{};
  ASSERT_TRUE(sum(blas, 3, x.data(), -3, &total));
  ASSERT_TRUE(iamin(blas, 7, x.data(), 1, found.data()));
  ASSERT_TRUE(imax(blas, 7, x.data(), 1, &found[1]));
  ASSERT_TRUE(imin(blas, 7, x.data(), 1, &found[2]));
  ASSERT_TRUE(imax(blas, 2, x.data(), 5, &found[3]));
  EXPECT_EQ(total, -5);
  EXPECT_THAT(found, ElementsAre(4, 1, 3, 1));
}

// Other libraries have been wrong at 2 x 16, 3 x 25 and 12 x 92.
TEST_P(Extensions, MatrixCopiesAreRightAtEverySize) {
  for (const Index rows : {1, 2, 3, 12, 32, 33, 65}) {
    for (const Index cols : {1, 2, 16, 25, 33, 92}) {
      for (const Op op : {Op::none, Op::transpose}) {
        const Index lda = rows + 1, ldb = (op == Op::none ? rows : cols) + 2;
        std::vector<float> a((rows + 2) * (cols + 2));
        std::iota(a.begin(), a.end(), 1);
        std::vector<float> copy = a, in_place = a, expected = a;
        for (Index rank = 0; rank < rows * cols; ++rank) {
          const Index i = rank % rows, j = rank / rows;
          expected[op == Op::none ? i + j * ldb : j + i * ldb] = -2 * a[i + j * lda];
        }
        ASSERT_TRUE(omatcopy(blas, Layout::column_major, op, rows, cols, -2, a.data(), lda, copy.data(), ldb));
        ASSERT_TRUE(imatcopy(blas, Layout::row_major, op, cols, rows, -2, in_place.data(), lda, ldb));
        ASSERT_EQ(copy, expected) << rows << " x " << cols;
        ASSERT_EQ(in_place, expected) << rows << " x " << cols;
      }
    }
  }
}

// In the half type itself, a sum of ones would stop growing at 256.
TEST_P(Extensions, HalfTypesSumInFloatAndRoundOnce) {
  constexpr Index k = 70'000;
  const std::vector ones(2 * k, BFloat16(1));
  std::array<BFloat16, 4> c{};
  float product = 0, norm = 0;
  ASSERT_TRUE(dot(blas, k, ones.data(), 1, ones.data(), 1, &product));
  ASSERT_TRUE(nrm2(blas, 256 * 256, ones.data(), 1, &norm));
  ASSERT_TRUE(
      gemm(blas, Layout::row_major, Op::none, Op::none, 2, 2, k, 1, ones.data(), k, ones.data(), 2, 0, c.data(), 2));
  EXPECT_EQ(product, k);
  EXPECT_FLOAT_EQ(norm, 256);
  EXPECT_THAT(c, testing::Each(BFloat16(k)));
  // A product that was rounded before the subtraction would leave 0.
  ASSERT_TRUE(gemv(blas, Layout::row_major, Op::none, 2, k, 1, ones.data(), k, ones.data(), 1, -1, c.data(), 1));
  EXPECT_EQ(float{c[1]}, k - float{c[3]});
  EXPECT_NE(float{c[1]}, 0);
}

INSTANTIATE_TEST_SUITE_P(, Extensions, each_backend);

}  // namespace
}  // namespace ballast
