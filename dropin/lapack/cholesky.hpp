// This Cholesky factorisation is recursive: it splits the matrix in half at each level.
#pragma once

#include <cmath>

#include "backends/reference/arithmetic.hpp"
#include "dropin/lapack/level3.hpp"

namespace ballast::preload {

inline constexpr Index cholesky_leaf_order = 16;

template <class T>
Index factor_cholesky_leaf(Uplo uplo, Matrix<T> a) {
  // If A = U^H U, then the transpose of U is the lower factor of the transpose of A.
  const auto lower = [&](Index i, Index j) -> T& { return uplo == Uplo::lower ? a(i, j) : a(j, i); };
  for (Index j = 0; j < a.rows; ++j) {
    const auto updated = [&](Index i) {
      T value = lower(i, j);
      for (Index k = 0; k < j; ++k) value -= reference::times(lower(i, k), reference::conjugate_if(true, lower(j, k)));
      return value;
    };
    const Real<T> square = std::real(updated(j));
    if (square <= 0 || std::isnan(square)) {
      lower(j, j) = square;
      return j + 1;
    }
    const Real<T> root = std::sqrt(square);
    lower(j, j) = root;
    for (Index i = j + 1; i < a.rows; ++i) lower(i, j) = updated(i) / root;
  }
  return 0;
}

// Returns 0 on success. Otherwise it stops at the first leading minor that is not positive definite, and returns its
// order.
template <class T>
Index factor_cholesky(const Level3<T>& blas, Uplo uplo, Matrix<T> a) {
  if (a.rows <= cholesky_leaf_order) return factor_cholesky_leaf(uplo, a);
  const Range first{0, middle_of(a.rows)}, rest{first.end, a.rows};
  if (const Index failed = factor_cholesky(blas, uplo, a.block(first, first))) return failed;

  const bool lower = uplo == Uplo::lower;
  const Matrix<T> border = lower ? a.block(rest, first) : a.block(first, rest);
  blas.solve(lower ? Side::right : Side::left, uplo, Op::conjugate_transpose, Diag::non_unit, a.block(first, first),
             border);
  blas.subtract_square(uplo, lower ? Op::none : Op::conjugate_transpose, border, a.block(rest, rest));
  const Index failed = factor_cholesky(blas, uplo, a.block(rest, rest));
  return failed == 0 ? 0 : first.end + failed;
}

// Computes b = inverse(A) b from the Cholesky factor of A.
template <class T>
void solve_with_cholesky(const Level3<T>& blas, Uplo uplo, Matrix<T> factor, Matrix<T> b) {
  const bool lower = uplo == Uplo::lower;
  blas.solve(Side::left, uplo, lower ? Op::none : Op::conjugate_transpose, Diag::non_unit, factor, b);
  blas.solve(Side::left, uplo, lower ? Op::conjugate_transpose : Op::none, Diag::non_unit, factor, b);
}

}  // namespace ballast::preload
