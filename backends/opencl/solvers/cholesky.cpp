// potrf: recursive Cholesky, A = L L'.
#include "backends/lapack/algebra.hpp"
#include "backends/opencl/solvers/device_primitives.hpp"

namespace ballast::opencl {
namespace {

// Factors these columns from their diagonal down. The host does not wait to learn of a minor that is not positive.
void factor_columns(StageKernels& kernels, const View& a, Range cols, const View& leaves) {
  if (cols.size() <= kernels.blocks.leaf) {
    const Index groups = divide_up(a.rows - cols.end, kernels.limits.leaf_rows - cols.size());
    return kernels.launch({SolverSource::cholesky, "factor_strip"}, a.type, {std::max<Index>(groups, 1)},
                          {a, in_kernel(a.block({cols.begin, a.rows}, cols)), leaves, as_int(cols.begin)});
  }
  const Range left{cols.begin, cols.begin + round_up(cols.size() / 2, kernels.blocks.leaf)}, right{left.end, cols.end};
  factor_columns(kernels, a, left, leaves);
  // A22 = A22 - L21 L21'. A small square is not worth a launch of its own, so its other triangle is changed too.
  const View corner = a.block(right, left);
  const bool is_apart = right.size() > 8 * kernels.blocks.leaf;
  const Range rest{is_apart ? right.end : right.begin, a.rows};
  if (is_apart)
    lapack::multiply(kernels.on, -1, corner, lapack::adjoint(corner), 1,
                     lapack::lower_hermitian(a.block(right, right)));
  lapack::multiply(kernels.on, -1, a.block(rest, left), lapack::adjoint(corner), 1, a.block(rest, right));
  factor_columns(kernels, a, right, leaves);
}

}  // namespace

Index DevicePrimitives::factor_cholesky(const View& a) {
  StageKernels& own = kernels(Stage::cholesky, a.type);
  const lapack::Temporary leaves = allocate(a.type, a.rows * own.limits.leaf, 1);
  factor_columns(own, a, {0, a.rows}, leaves);
  own.launch({SolverSource::cholesky, "place_leaves"}, a.type, {a.rows},
             {a, in_kernel(a), View(leaves), as_int(own.blocks.leaf)});
  const lapack::Values diagonal = lapack::read_real(*this, lapack::diagonal_of(a));
  const auto failed = std::ranges::find_if_not(diagonal, [](double element) { return element > 0; });
  return failed == diagonal.end() ? 0 : failed - diagonal.begin() + 1;
}

}  // namespace ballast::opencl
