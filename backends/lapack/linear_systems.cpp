// getrf, getrs, gesv, potrf, potrs, posv and trtrs: a factorisation, and substitution with its triangles.
#include "backends/lapack/algebra.hpp"
#include "backends/lapack/routines.hpp"

namespace ballast::lapack {

void factor_general(Primitives& on, Work& work) {
  if (work.a.empty()) return;
  work.pivots = on.factor_lu(work.a);
  work.info = first_zero_on_diagonal(on, work.a);
}

void solve_with_lu(Primitives& on, const LapackCall& call, Work& work) {
  const View l = as_applied(call, unit_lower_triangle(work.a)), u = as_applied(call, upper_triangle(work.a));
  const Indices order = order_after(work.pivots, work.a.rows);
  if (!call.transpose) permute_rows(on, order, work.b);
  solve_left(on, call.transpose ? u : l, work.b);
  solve_left(on, call.transpose ? l : u, work.b);
  if (call.transpose) permute_rows(on, inverse_of(order), work.b);
}

void solve_general(Primitives& on, const LapackCall& call, Work& work) {
  factor_general(on, work);
  if (work.info == 0) return solve_with_lu(on, call, work);
  work.b = {};
}

// The transpose of an upper triangle is the lower triangle of conj(A), whose factor is the transpose of U.
Index factor_definite(Primitives& on, const View& hermitian) {
  return hermitian.empty() ? 0 : on.factor_cholesky(whole(hermitian.upper ? hermitian.transposed() : hermitian));
}

void solve_with_cholesky(Primitives& on, Work& work) {
  solve_left(on, cholesky_lower(work.a), work.b);
  solve_left(on, adjoint(cholesky_lower(work.a)), work.b);
}

void solve_definite(Primitives& on, Work& work) {
  work.info = factor_definite(on, work.a);
  if (work.info == 0) return solve_with_cholesky(on, work);
  work.b = {};
}

void solve_triangular(Primitives& on, const LapackCall& call, Work& work) {
  work.info = first_zero_on_diagonal(on, work.a);
  if (work.info == 0) return solve_left(on, as_applied(call, work.a), work.b);
  work.b = {};
}

}  // namespace ballast::lapack
