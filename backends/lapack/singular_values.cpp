// gesvd and gesdd. A wide matrix is decomposed through its adjoint, and a tall one through the triangle of its QR.
#include "backends/lapack/algebra.hpp"
#include "backends/lapack/routines.hpp"
#include "backends/lapack/scaling.hpp"

namespace ballast::lapack {

void decompose_general(Primitives& on, const LapackCall& call, Work& work) {
  const Type type = call.type();
  const bool is_wide = work.a.rows < work.a.cols;
  const Temporary tall = is_wide ? copy_of(on, adjoint(work.a)) : work.a;
  work.a = {};
  const Index m = tall.rows, n = tall.cols;
  const Scaling scaling = Scaling::to_unit(on, tall);
  if (!scaling.is_finite()) return answer_with_nan(work, n);

  // The tall form is `left` S `right`'. If either is wanted, both are computed, so that the probe can check them.
  const bool has_vectors = call.u.type != Type::none || call.vt.type != Type::none;
  const Index order = has_vectors ? n : 0;
  const Temporary left = on.allocate(type, m, std::max(order, is_wide ? call.vt.rows : call.u.cols));
  const Temporary right = on.allocate(type, order, order);
  if (m > n) set_identity(on, left);
  if (n > 0) {
    if (m > n) work.tau = on.factor_qr(tall);
    const Temporary square = m > n ? copy_of(on, upper_triangle(tall)) : tall;
    work.values = on.decompose_square(square, left.block({0, order}, {0, order}), right);
    on.apply_q(columns_of(tall, {0, std::ssize(work.tau)}), work.tau, Applying::q, left);
  }
  scaling.undo(work.values);
  if (!has_vectors) {
    if (m > n) work.reduced = tall;
    work.exponent = scaling.exponent();
    return;
  }
  work.u = is_wide ? right : left;
  work.vt = copy_of(on, adjoint(is_wide ? left : right));
}

}  // namespace ballast::lapack
