// potrf: recursive Cholesky, A = L L'.
#include "backends/lapack/algebra.hpp"
#include "backends/lapack/probe/prober.hpp"
#include "backends/opencl/solvers/device_primitives.hpp"

namespace ballast::opencl {
namespace {

// The host does not wait to learn of a minor that is not positive. The later steps then work on what no caller reads.
void factor_block(StageKernels& kernels, const View& a, Range range, const View& info) {
  if (range.size() <= kernels.blocks.leaf) {
    return kernels.launch("solvers/cholesky.cl", a.type, "factor_leaf", {1},
                          {a, in_kernel(a.block(range, range)), info, as_int(range.begin)});
  }
  const Range first{range.begin, range.begin + round_up(range.size() / 2, kernels.blocks.leaf)},
      second{first.end, range.end};
  const View corner = a.block(second, first);
  factor_block(kernels, a, first, info);
  // L21 = A21 inverse(L11'), and A22 = A22 - L21 L21'
  lapack::solve_right(kernels.on, lapack::adjoint(lapack::lower_triangle(a.block(first, first))), corner);
  lapack::multiply(kernels.on, -1, corner, lapack::adjoint(corner), 1,
                   lapack::lower_hermitian(a.block(second, second)));
  factor_block(kernels, a, second, info);
}

}  // namespace

Index DevicePrimitives::factor_cholesky(const View& a) {
  const lapack::Temporary flag = upload(lapack::Indices{0});
  factor_block(kernels(Stage::cholesky, a.type), a, {0, a.rows}, flag);
  const Index info = download(flag).front();
  if (info < 0 || info > a.rows) throw lapack::WrongResult(Status::failed, "info is out of range");
  return info;
}

}  // namespace ballast::opencl
