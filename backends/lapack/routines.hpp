// These functions are the LAPACK routines, on staged operands. One that has no result for a matrix unsets it in `work`.
#pragma once

#include "backends/lapack/work.hpp"

namespace ballast::lapack {

// Returns `a`, its transpose or its adjoint, as the call says.
constexpr View as_applied(const LapackCall& call, const View& a) {
  if (!call.transpose) return a;
  return call.conjugate ? a.transposed().conjugated() : a.transposed();
}

// linear_systems.cpp
void factor_general(Primitives& on, Work& work);
void solve_with_lu(Primitives& on, const LapackCall& call, Work& work);
void solve_general(Primitives& on, const LapackCall& call, Work& work);
Index factor_definite(Primitives& on, const View& hermitian);
void solve_with_cholesky(Primitives& on, Work& work);
void solve_definite(Primitives& on, Work& work);
void solve_triangular(Primitives& on, const LapackCall& call, Work& work);

// inverses.cpp
void invert_triangular(Primitives& on, Work& work);
void invert_with_lu(Primitives& on, Work& work);
void invert_with_cholesky(Primitives& on, Work& work);

// condition.cpp
void estimate_condition(Primitives& on, const LapackCall& call, Work& work);
// Returns the two triangles whose product has the 1-norm condition that the call asks for.
std::array<View, 2> conditioned_factors(const LapackCall& call, const View& a);

// least_squares.cpp
Vector factor_orthogonal(Primitives& on, const View& a);
void form_q(Primitives& on, Work& work);
void multiply_by_q(Primitives& on, const LapackCall& call, Work& work);
void solve_full_rank(Primitives& on, const LapackCall& call, Work& work);
void solve_any_rank(Primitives& on, const LapackCall& call, Work& work);

// eigenvalues.cpp
void solve_eigenproblem(Primitives& on, const LapackCall& call, Work& work);
void solve_generalised_eigenproblem(Primitives& on, const LapackCall& call, Work& work);

// singular_values.cpp
void decompose_general(Primitives& on, const LapackCall& call, Work& work);

// Answers a matrix with NaN or Inf, on which an iteration would never end.
void answer_with_nan(Work& work, Index value_count);

}  // namespace ballast::lapack
