// Each kind of solver runs on OpenCL. The matrix is the second difference, whose spectrum and inverse are known.
#include <numbers>

#include "ballast/ballast.hpp"
#include "tests/ports/installed.hpp"

namespace ballast::test {
namespace {

class Solvers : public testing::Test {
 protected:
  static constexpr Index n = 40;
  static constexpr Layout layout = Layout::column_major;

  Solvers() {
    for (Index i = 0; i < n; ++i) {
      a[i + i * n] = 2;
      if (i > 0) a[i + (i - 1) * n] = a[i - 1 + i * n] = -1;
    }
    b.front() = b.back() = 1;
  }

  void expect_on_opencl() const {
    EXPECT_EQ(info, 0);
    const json report = json::parse(blas.report());
    EXPECT_EQ(report.at("calls"), (json{{"opencl", 1}, {"system", 0}, {"reference", 0}}));
    EXPECT_EQ(report.at("fallbacks"), json::array());
  }

  static double eigenvalue(Index i) {
    return 2 - 2 * std::cos(static_cast<double>(i + 1) * std::numbers::pi / (n + 1));
  }

  Handle blas{ballast_options{.strict = BALLAST_SWITCH_ON, .backend = "opencl"}};
  std::vector<double> a = std::vector<double>(n * n), b = std::vector<double>(n);
  Index info = -1;
};

TEST_F(Solvers, Lu) {
  std::vector<Index> pivots(n);
  EXPECT_TRUE(gesv(blas, layout, n, 1, a.data(), n, pivots.data(), b.data(), n, &info));
  EXPECT_THAT(b, testing::Each(testing::DoubleNear(1, 1e-12)));
  expect_on_opencl();
}

TEST_F(Solvers, Cholesky) {
  EXPECT_TRUE(posv(blas, layout, Uplo::lower, n, 1, a.data(), n, b.data(), n, &info));
  EXPECT_THAT(b, testing::Each(testing::DoubleNear(1, 1e-12)));
  expect_on_opencl();
}

TEST_F(Solvers, Qr) {
  EXPECT_TRUE(gels(blas, layout, Op::none, n, n, 1, a.data(), n, b.data(), n, &info));
  EXPECT_THAT(b, testing::Each(testing::DoubleNear(1, 1e-12)));
  expect_on_opencl();
}

TEST_F(Solvers, Eigenvalues) {
  EXPECT_TRUE(syevd(blas, layout, Vectors::all, Uplo::lower, n, a.data(), n, b.data(), &info));
  for (Index i = 0; i < n; ++i) EXPECT_NEAR(b[i], eigenvalue(i), 1e-13);
  expect_on_opencl();
}

}  // namespace
}  // namespace ballast::test
