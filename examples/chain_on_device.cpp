// Runs the power method on Boost.Compute's containers. Each step chains four calls on the device, and no data returns
// to the host until the eigenvalue is read.
#include <boost/compute/container/vector.hpp>
#include <boost/compute/core.hpp>
#include <cmath>
#include <cstdio>
#include <stdexcept>
#include <vector>

#include "ballast/ballast.hpp"

namespace compute = boost::compute;

namespace {

constexpr ballast::Index n = 1000;

ballast::Array<double> elements(const compute::vector<double>& vector) { return {vector.get_buffer().get(), 0}; }

void require(const ballast::Result& result) {
  if (!result) throw std::runtime_error(result.message());
}

double largest_eigenvalue(const std::vector<double>& matrix, compute::command_queue& queue) {
  using ballast::Diag, ballast::Layout, ballast::Op, ballast::Side, ballast::Uplo;
  const compute::vector<double> a(matrix.begin(), matrix.end(), queue);
  const compute::vector<double> x(matrix.begin(), matrix.begin() + n, queue);
  const compute::vector<double> y(n, queue.get_context());
  const compute::vector<double> length(1, queue.get_context());

  const ballast::Handle blas = ballast::Handle().on({queue.get()});
  for (int step = 0; step < 20; ++step) {
    require(ballast::symv(blas, Layout::column_major, Uplo::lower, n, 1, elements(a), n, elements(x), 1, 0, elements(y),
                          1));
    require(ballast::nrm2(blas, n, elements(y), 1, elements(length)));
    require(ballast::copy(blas, n, elements(y), 1, elements(x), 1));
    // A 1 x 1 solve divides by a number that stays on the device.
    require(ballast::trsm(blas, Layout::column_major, Side::right, Uplo::lower, Op::none, Diag::non_unit, n, 1, 1,
                          elements(length), 1, elements(x), n));
  }
  return length.begin().read(queue);
}

}  // namespace

int main() try {
  const compute::device device = compute::system::default_device();
  const compute::context context(device);
  compute::command_queue queue(context, device);

  // The matrix is all ones plus the identity, so its largest eigenvalue is n + 1.
  std::vector<double> matrix(n * n, 1);
  for (ballast::Index i = 0; i < n; ++i) matrix[i * (n + 1)] = 2;
  const double eigenvalue = largest_eigenvalue(matrix, queue);
  std::printf("largest eigenvalue on %s: %g\n", device.name().c_str(), eigenvalue);
  return std::abs(eigenvalue - (n + 1)) < 1e-9 ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
