// The BLAS routines that the factorisations are made of. They are those behind the exported names, called
// directly so that no other BLAS in the process can take their place.
#pragma once

#include "netlib/routine.hpp"
#include "preload/matrix.hpp"

namespace ballast::preload {

// Puts the letter of a precision in the place of the first, as in "?gemm".
template <class T>
constexpr netlib::Name named_for(netlib::Name name) {
  name.letters[0] = (api::is_complex_number<T> ? "cz" : "sd")[std::is_same_v<Real<T>, double> ? 1 : 0];
  return name;
}

template <class Interface, class T>
class Level3 {
 public:
  // c -= a b
  static void subtract_product(Matrix<T> a, Matrix<T> b, Matrix<T> c) {
    call<"?gemm", gemm>(Op::none, Op::none, c.rows, c.cols, a.cols, T(-1), a.data, a.leading, b.data, b.leading, T(1),
                        c.data, c.leading);
  }

  // One triangle of c -= op(a) op(a)^H
  static void subtract_square(Uplo uplo, Op op, Matrix<T> a, Matrix<T> c) {
    const Index k = op == Op::none ? a.cols : a.rows;
    if constexpr (api::is_complex_number<T>) {
      call<"?herk", herk>(uplo, op, c.rows, k, Real<T>(-1), a.data, a.leading, Real<T>(1), c.data, c.leading);
    } else {
      call<"?syrk", syrk>(uplo, op, c.rows, k, T(-1), a.data, a.leading, T(1), c.data, c.leading);
    }
  }

  // b = inverse(op(a)) b, or b inverse(op(a)) if a is on the right
  static void solve(Side side, Uplo uplo, Op op, Diag diag, Matrix<T> a, Matrix<T> b) {
    if (side == Side::left && b.cols == 1) return solve_column(uplo, op, diag, a, b.data);
    call<"?trsm", trsm>(side, uplo, op, diag, b.rows, b.cols, T(1), a.data, a.leading, b.data, b.leading);
  }

 private:
  // OpenBLAS's trsm would first copy the whole triangle, and its trsv has one thread where its gemv has all.
  static void solve_column(Uplo uplo, Op op, Diag diag, Matrix<T> a, T* x) {
    constexpr Index largest_trsv = 1024;
    if (a.rows <= largest_trsv) return call<"?trsv", trsv>(uplo, op, diag, a.rows, a.data, a.leading, x, 1);
    Range first{0, middle_of(a.rows)}, second{first.end, a.rows};
    const Matrix<T> border = uplo == Uplo::lower ? a.block(second, first) : a.block(first, second);
    if ((uplo == Uplo::lower) != (op == Op::none)) std::swap(first, second);
    solve_column(uplo, op, diag, a.block(first, first), x + first.begin);
    call<"?gemv", gemv>(op, border.rows, border.cols, T(-1), border.data, border.leading, x + first.begin, 1, T(1),
                        x + second.begin, 1);
    solve_column(uplo, op, diag, a.block(second, second), x + second.begin);
  }

  template <netlib::Name name, const auto& function>
  static void call(auto... arguments) {
    netlib::Routine<Interface, named_for<T>(name), function, T>::call(Layout::column_major, arguments...);
  }
};

}  // namespace ballast::preload
