// This LU factorisation with partial pivoting is recursive: it splits the matrix in half at each level. LAPACK's
// blocked algorithm passes the whole trailing matrix to gemm for every block of 64 columns. The recursion passes it
// once per level, in products that are large enough for a device.
#pragma once

#include <algorithm>

#include "dropin/lapack/level3.hpp"
#include "dropin/lapack/lu_panel.hpp"
#include "dropin/lapack/row_swaps.hpp"

namespace ballast::preload {

// Returns the one-based index of the first zero pivot, or 0 if there is none. The factorisation is completed either
// way.
template <class T>
Index factor_lu(const Level3<T>& blas, Matrix<T> a, Pivots pivots) {
  const Index order = std::min(a.rows, a.cols);
  const Index threads = panel_threads(a.rows);
  if (order <= threads * panel_columns_per_thread) return LuPanel(a, pivots).factor(threads);
  const Index half = middle_of(order);
  const Range first{0, half}, all_rows{0, a.rows}, below{half, a.rows}, right{half, a.cols};

  const Index zero_in_first = factor_lu(blas, a.block(all_rows, first), pivots);
  swap_rows(a.block(all_rows, right), first, pivots);
  blas.solve(Side::left, Uplo::lower, Op::none, Diag::unit, a.block(first, first), a.block(first, right));
  blas.subtract_product(a.block(below, first), a.block(first, right), a.block(below, right));

  const Index zero_in_rest = factor_lu(blas, a.block(below, right), pivots.from(half));
  for (Index i = half; i < order; ++i) pivots.set(i, pivots[i] + half);
  swap_rows(a.block(all_rows, first), {half, order}, pivots.from(half));
  return zero_in_first != 0 || zero_in_rest == 0 ? zero_in_first : half + zero_in_rest;
}

// Computes b = inverse(op(A)) b from the LU factors of A.
template <class T>
void solve_with_lu(const Level3<T>& blas, Op op, Matrix<T> factors, Pivots pivots, Matrix<T> b) {
  if (op == Op::none) {
    swap_rows(b, {0, b.rows}, pivots);
    blas.solve(Side::left, Uplo::lower, op, Diag::unit, factors, b);
    blas.solve(Side::left, Uplo::upper, op, Diag::non_unit, factors, b);
  } else {
    blas.solve(Side::left, Uplo::upper, op, Diag::non_unit, factors, b);
    blas.solve(Side::left, Uplo::lower, op, Diag::unit, factors, b);
    swap_rows(b, {0, b.rows}, pivots, -1);
  }
}

}  // namespace ballast::preload
