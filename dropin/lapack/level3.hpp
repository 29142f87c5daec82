// The factorisations are built from these BLAS routines. They run on a handle, so that no other BLAS in the process can
// interpose on them.
#pragma once

#include "dropin/blas/library.hpp"
#include "dropin/lapack/matrix.hpp"
#include "runtime/api/symbol.hpp"

namespace ballast::preload {

template <class T>
class Level3 {
 public:
  explicit Level3(netlib::Library library) : library_(library) {}

  // c -= a b
  void subtract_product(Matrix<T> a, Matrix<T> b, Matrix<T> c) const {
    gemm(library_, layout, Op::none, Op::none, c.rows, c.cols, a.cols, T(-1), a.data, a.leading, b.data, b.leading,
         T(1), c.data, c.leading);
  }

  // c -= op(a) op(a)^H, on one triangle of c
  void subtract_square(Uplo uplo, Op op, Matrix<T> a, Matrix<T> c) const {
    const Index k = op == Op::none ? a.cols : a.rows;
    if constexpr (api::is_complex_number<T>) {
      herk(library_, layout, uplo, op, c.rows, k, Real<T>(-1), a.data, a.leading, Real<T>(1), c.data, c.leading);
    } else {
      syrk(library_, layout, uplo, op, c.rows, k, T(-1), a.data, a.leading, T(1), c.data, c.leading);
    }
  }

  // b = inverse(op(a)) b, or b inverse(op(a)) if a is on the right
  void solve(Side side, Uplo uplo, Op op, Diag diag, Matrix<T> a, Matrix<T> b) const {
    if (side == Side::left && b.cols == 1) return solve_column(uplo, op, diag, a, b.data);
    trsm(library_, layout, side, uplo, op, diag, b.rows, b.cols, T(1), a.data, a.leading, b.data, b.leading);
  }

 private:
  static constexpr Layout layout = Layout::column_major;

  // Solves for one column by recursing over trsv and gemv. OpenBLAS's trsm would first copy the whole triangle, and its
  // trsv is single-threaded, whereas its gemv uses all threads.
  void solve_column(Uplo uplo, Op op, Diag diag, Matrix<T> a, T* x) const {
    constexpr Index largest_trsv = 1024;
    if (a.rows <= largest_trsv) return trsv(library_, layout, uplo, op, diag, a.rows, a.data, a.leading, x, 1);
    Range first{0, middle_of(a.rows)}, second{first.end, a.rows};
    const Matrix<T> border = uplo == Uplo::lower ? a.block(second, first) : a.block(first, second);
    if ((uplo == Uplo::lower) != (op == Op::none)) std::swap(first, second);
    solve_column(uplo, op, diag, a.block(first, first), x + first.begin);
    gemv(library_, layout, op, border.rows, border.cols, T(-1), border.data, border.leading, x + first.begin, 1, T(1),
         x + second.begin, 1);
    solve_column(uplo, op, diag, a.block(second, second), x + second.begin);
  }

  netlib::Library library_;
};

}  // namespace ballast::preload
