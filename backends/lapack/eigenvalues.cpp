// syev, syevd, syevr, sygv and sygvd. They share one solver, which computes every eigenvalue.
#include <limits>

#include "backends/lapack/algebra.hpp"
#include "backends/lapack/routines.hpp"
#include "backends/lapack/scaling.hpp"

namespace ballast::lapack {
namespace {

// Solves the problem in the lower triangle of work.a.
void decompose_lower(Primitives& on, const LapackCall& call, Work& work) {
  const Scaling scaling = Scaling::to_unit(on, lower_hermitian(work.a));
  if (!scaling.is_finite()) return answer_with_nan(work, work.a.rows);
  const Wanted wanted = call.u.type == Type::none ? Wanted::values : Wanted::values_and_vectors;
  work.values = on.decompose_hermitian(whole(work.a), wanted);
  scaling.undo(work.values);
  if (wanted == Wanted::values_and_vectors) work.u = {whole(work.a), work.a.owner};
  work.a = {};
}

}  // namespace

void answer_with_nan(Work& work, Index value_count) {
  work.values.assign(value_count, std::numeric_limits<double>::quiet_NaN());
  work.info = 1;
  work.a = work.u = work.vt = {};
  if (work.b.dense()) work.b = {};
}

void solve_eigenproblem(Primitives& on, const LapackCall& call, Work& work) {
  if (work.a.empty()) return;
  if (work.a.upper) mirror(on, work.a);
  decompose_lower(on, call, work);
}

// With B = L L', the standard problem is C = inverse(L) A inverse(L') for itype 1, and C = L' A L otherwise.
void solve_generalised_eigenproblem(Primitives& on, const LapackCall& call, Work& work) {
  if (work.a.empty()) return;
  if (const Index minor = factor_definite(on, work.b); minor != 0) {
    work.info = work.a.rows + minor;
    return;
  }
  const View l = cholesky_lower(work.b), c = whole(work.a);
  mirror(on, work.a);
  // The imaginary parts on the diagonal must be ignored, but a general matrix would have them.
  Vector diagonal = read(on, diagonal_of(c));
  for (Scalar& element : diagonal) element.imag(0);
  write(on, diagonal, diagonal_of(c));
  if (call.choice == 1) {
    solve_left(on, l, c);
    solve_right(on, adjoint(l), c);
  } else {
    multiply_triangular(on, 1, adjoint(l), c);
    multiply_triangular(on, 1, l.transposed(), c.transposed());
  }
  if (call.u.type == Type::none) work.reduced = copy_of(on, c);
  decompose_lower(on, call, work);
  if (call.choice == 3) return multiply_triangular(on, 1, l, work.u);
  solve_left(on, adjoint(l), work.u);
}

}  // namespace ballast::lapack
