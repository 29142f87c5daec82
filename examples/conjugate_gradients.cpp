// Solves A x = b by conjugate gradients on the device, with no OpenCL in sight. The step lengths stay in device memory,
// so the host waits only when it looks at the residual.
#include <array>
#include <cmath>
#include <cstdio>
#include <limits>
#include <stdexcept>
#include <vector>

#include "ballast/ballast.hpp"

namespace {

using ballast::Buffer, ballast::Handle, ballast::Index, ballast::Layout, ballast::Op, ballast::Uplo;
using Number = ballast::Array<float>;

constexpr Index n = 500;
constexpr int steps_between_looks = 5, most_steps = 200;

void require(const ballast::Result& result) {
  if (!result) throw std::runtime_error(result.message());
}

// A triangular solve of order 1 is a division. The residual may reach zero between two looks, so `tiny` is added to the
// divisor, which turns 0 / 0 into 0.
void divide(const Handle& device, Number quotient, Number dividend, Number divisor, Number tiny) {
  require(ballast::axpy(device, 1, 1, tiny, 1, divisor, 1));
  require(ballast::copy(device, 1, dividend, 1, quotient, 1));
  require(ballast::trsv(device, Layout::column_major, Uplo::lower, Op::none, ballast::Diag::non_unit, 1, divisor, 1,
                        quotient, 1));
}

// Returns the number of steps. `x` must start as zeros.
int solve(const Handle& device, const Buffer<float>& a, const Buffer<float>& b, const Buffer<float>& x,
          float tolerance) {
  const Buffer<float> vectors(device, 3 * n), numbers(device, 4);
  const Buffer<float> tiny(device, std::array{std::numeric_limits<float>::min()});
  for (const Buffer<float>& buffer : {vectors, numbers, tiny}) require(buffer.made());
  const ballast::Array<float> residual = vectors, direction = vectors + n, image = vectors + 2 * n;
  const Number square = numbers, last_square = numbers + 1, curvature = numbers + 2, ratio = numbers + 3;

  require(ballast::copy(device, n, b, 1, residual, 1));
  require(ballast::copy(device, n, b, 1, direction, 1));
  require(ballast::dot(device, n, residual, 1, residual, 1, square));
  for (int step = 0; step < most_steps; ++step) {
    if (float now = 0; step % steps_between_looks == 0) {
      require(numbers.read({&now, 1}));
      if (std::sqrt(now) <= tolerance) return step;
    }
    require(ballast::symv(device, Layout::column_major, Uplo::lower, n, 1, a, n, direction, 1, 0, image, 1));
    require(ballast::dot(device, n, direction, 1, image, 1, curvature));
    divide(device, ratio, square, curvature, tiny);
    require(ballast::axpy(device.alpha_times(ratio), n, 1, direction, 1, x, 1));
    require(ballast::axpy(device.alpha_times(ratio), n, -1, image, 1, residual, 1));

    require(ballast::copy(device, 1, square, 1, last_square, 1));
    require(ballast::dot(device, n, residual, 1, residual, 1, square));
    divide(device, ratio, square, last_square, tiny);
    require(ballast::axpby(device.beta_times(ratio), n, 1, residual, 1, 1, direction, 1));
  }
  throw std::runtime_error("the iteration did not converge");
}

// A has 4 on its diagonal and `beside` next to it, and b holds its row sums, so the solution is all ones.
bool solves_for_ones(const Handle& device, float beside) {
  std::vector<float> matrix(n * n), sums(n, 4 + 2 * beside);
  for (Index i = 0; i < n; ++i) {
    matrix[i * (n + 1)] = 4;
    if (i > 0) matrix[i * (n + 1) - n] = beside;
  }
  sums.front() = sums.back() = 4 + beside;
  const Buffer<float> a(device, matrix), b(device, sums), x(device, n);
  for (const Buffer<float>& buffer : {a, b, x}) require(buffer.made());

  const int steps = solve(device, a, b, x, 1e-4F);
  std::vector<float> solution(n);
  require(x.read(solution));
  float error = 0;
  for (const float element : solution) error += std::abs(element - 1);
  std::printf("after %d steps, the errors add up to %g\n", steps, error);
  return error < 1e-2F;
}

}  // namespace

int main() try {
  const Handle device = Handle().with_own_queue();
  require(device.opened());
  // The second matrix is diagonal, so one step leaves no residual at all.
  return solves_for_ones(device, -1) && solves_for_ones(device, 0) ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
