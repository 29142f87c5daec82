// LU with partial pivoting, by halves. LAPACK's blocks of 64 pass the whole trailing matrix to gemm for every block;
// halving passes it once for each level, in products large enough for a device.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include "backends/reference/arithmetic.hpp"
#include "ballast/ballast.hpp"
#include "preload/row_swaps.hpp"

namespace ballast::preload {

// Panels this thin gain nothing from gemm, and 8 columns of a large matrix still fit in a core's cache.
inline constexpr Index lu_leaf_width = 8;

// Brings column j up to date with the columns to its left, which are factored.
template <class T>
void update_column(Matrix<T> a, Index j) {
  constexpr Index stretch = 512;  // of the column, which stays in the nearest cache while the others pass
  T* const column = a.column(j);
  for (Index begin = 0; begin < a.rows; begin += stretch) {
    const Index end = std::min(begin + stretch, a.rows);
    for (Index k = 0; k < std::min(j, a.rows); ++k) {
      const T* const multipliers = a.column(k);
      const T factor = column[k];
      for (Index i = std::max(begin, k + 1); i < end; ++i) column[i] -= reference::times(multipliers[i], factor);
    }
  }
}

// As i?amax: the first of the largest in |re| + |im|, and a NaN only if it comes first.
template <class T>
Index pivot_among(const T* column, Range rows) {
  const auto magnitude = [&](Index i) { return std::abs(std::real(column[i])) + std::abs(std::imag(column[i])); };
  Index pivot = rows.begin;
  auto largest = magnitude(pivot);
  for (Index i = rows.begin + 1; i < rows.end; ++i) {
    if (magnitude(i) > largest) [[unlikely]] {
      pivot = i;
      largest = magnitude(i);
    }
  }
  return pivot;
}

template <class T>
void divide_by(T pivot, T* column, Range rows) {
  // The reciprocal of a smaller pivot could overflow.
  if (std::abs(pivot) >= std::numeric_limits<Real<T>>::min()) {
    const T reciprocal = T(1) / pivot;
    for (Index i = rows.begin; i < rows.end; ++i) column[i] = reference::times(column[i], reciprocal);
  } else {
    for (Index i = rows.begin; i < rows.end; ++i) column[i] /= pivot;
  }
}

template <class T, class Int>
Index factor_lu_leaf(Matrix<T> a, Int* pivots) {
  Index first_zero = 0;
  for (Index j = 0; j < a.cols; ++j) {
    update_column(a, j);
    if (j >= a.rows) continue;
    const Index pivot = pivot_among(a.column(j), {j, a.rows});
    pivots[j] = static_cast<Int>(pivot + 1);
    if (a(pivot, j) != T(0)) {
      for (Index k = 0; k < a.cols; ++k) std::swap(a(j, k), a(pivot, k));
      divide_by(a(j, j), a.column(j), {j + 1, a.rows});
    } else if (first_zero == 0) {
      first_zero = j + 1;
    }
  }
  return first_zero;
}

// Gives the first zero pivot, counting from 1, or 0. The factorisation is completed either way.
template <class Blas, class T, class Int>
Index factor_lu(Matrix<T> a, Int* pivots) {
  const Index order = std::min(a.rows, a.cols);
  if (order <= lu_leaf_width) return factor_lu_leaf(a, pivots);
  const Index half = middle_of(order);
  const Range first{0, half}, all_rows{0, a.rows}, below{half, a.rows}, right{half, a.cols};

  const Index zero_in_first = factor_lu<Blas>(a.block(all_rows, first), pivots);
  swap_rows(a.block(all_rows, right), first, pivots);
  Blas::solve(Side::left, Uplo::lower, Op::none, Diag::unit, a.block(first, first), a.block(first, right));
  Blas::subtract_product(a.block(below, first), a.block(first, right), a.block(below, right));

  const Index zero_in_rest = factor_lu<Blas>(a.block(below, right), pivots + half);
  for (Index i = half; i < order; ++i) pivots[i] += static_cast<Int>(half);
  swap_rows(a.block(all_rows, first), {half, order}, pivots + half);
  return zero_in_first != 0 || zero_in_rest == 0 ? zero_in_first : half + zero_in_rest;
}

// b = inverse(op(A)) b, from the factors of A.
template <class Blas, class T, class Int>
void solve_with_lu(Op op, Matrix<T> factors, const Int* pivots, Matrix<T> b) {
  if (op == Op::none) {
    swap_rows(b, {0, b.rows}, pivots);
    Blas::solve(Side::left, Uplo::lower, op, Diag::unit, factors, b);
    Blas::solve(Side::left, Uplo::upper, op, Diag::non_unit, factors, b);
  } else {
    Blas::solve(Side::left, Uplo::upper, op, Diag::non_unit, factors, b);
    Blas::solve(Side::left, Uplo::lower, op, Diag::unit, factors, b);
    swap_rows(b, {0, b.rows}, pivots, -1);
  }
}

}  // namespace ballast::preload
