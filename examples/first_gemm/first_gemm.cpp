// Multiplies two matrices, checks the product and says where it ran. Try it with BALLAST_BACKEND=opencl.
#include <algorithm>
#include <ballast/ballast.hpp>
#include <cstdio>
#include <vector>

int main() {
  using ballast::Layout, ballast::Op;
  constexpr ballast::Index m = 300, n = 200, k = 100;
  const std::vector<double> a(m * k, 2), b(k * n, 3);
  std::vector<double> c(m * n);

  const ballast::Handle blas;
  const ballast::Result result = ballast::gemm(blas, Layout::row_major, Op::none, Op::none, m, n, k, 1.0, a.data(), k,
                                               b.data(), n, 0.0, c.data(), n);
  if (!result) {
    std::fprintf(stderr, "first_gemm: %s\n", result.message().c_str());
    return 1;
  }
  const bool exact = std::count(c.begin(), c.end(), 6 * k) == m * n;
  std::printf("The product is %s. Where it ran:\n%s\n", exact ? "exact" : "WRONG", blas.report().c_str());
  return exact ? 0 : 1;
}
