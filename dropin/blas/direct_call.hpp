// These functions pass a routine's arguments straight to the Fortran routine of the CPU BLAS, which is cheaper than
// building a descriptor.
#pragma once

#include <algorithm>
#include <complex>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "core/fortran_call.hpp"
#include "dropin/blas/kept_shortcut.hpp"
#include "runtime/api/symbol.hpp"

namespace ballast::netlib {

// Lists the Fortran letters of an enum in the order of its values, which start at `first`.
template <class Choice>
struct Letters {
  const char* letters;
  Choice first;
};
constexpr Letters<Layout> letters_of(Layout /*choice*/) { return {"RC", Layout::row_major}; }
constexpr Letters<Op> letters_of(Op /*choice*/) { return {"NTCR", Op::none}; }
constexpr Letters<Uplo> letters_of(Uplo /*choice*/) { return {"UL", Uplo::upper}; }
constexpr Letters<Diag> letters_of(Diag /*choice*/) { return {"NU", Diag::non_unit}; }
constexpr Letters<Side> letters_of(Side /*choice*/) { return {"LR", Side::left}; }

// Calls one Fortran routine of the interface's CPU BLAS, for elements of type T.
template <class Interface, class T>
class FortranFunction {
 public:
  using Integer = typename Interface::Integer;

  explicit FortranFunction(void* address) : address_(address) {}

  template <class Returned, class... Arguments>
  [[nodiscard]] Returned evaluate(Arguments... arguments) const {
    return call_fortran<Returned>(address_, stored(arguments)...);
  }

  // Returns false, without calling, if an argument is Op::conjugate and the library has no letter for that.
  template <class... Arguments>
  bool operator()(Arguments... arguments) const {
    if constexpr (api::is_complex_number<T>) {
      if ((is_conjugate(arguments) || ...) && !has_openblas_extensions<Interface>()) return false;
    }
    call_fortran(address_, stored(arguments)...);
    return true;
  }

 private:
  static constexpr bool is_conjugate(Op op) { return op == Op::conjugate; }
  static constexpr bool is_conjugate(auto /*other*/) { return false; }

  template <class Argument>
  static auto stored(Argument argument) {
    if constexpr (std::is_enum_v<Argument>) {
      const auto [letters, first] = letters_of(argument);
      if (!api::is_complex_number<T> && is_conjugate(argument)) return letters;  // A real conjugate is passed as "N".
      return letters + (static_cast<int>(argument) - static_cast<int>(first));
    } else if constexpr (std::is_integral_v<Argument>) {
      return static_cast<Integer>(argument);
    } else {
      return argument;
    }
  }

  void* address_;
};

// A row-major matrix is its own transpose in column-major order. Each `by_rows` function below makes the equivalent
// call on the transposes, or returns false if that needs a conjugate which Fortran's arguments cannot express.

constexpr Uplo mirrored(Uplo uplo) { return uplo == Uplo::upper ? Uplo::lower : Uplo::upper; }
constexpr Side mirrored(Side side) { return side == Side::left ? Side::right : Side::left; }
constexpr Op mirrored(Op op) {
  if (detail::conjugates(op)) return op == Op::conjugate ? Op::conjugate_transpose : Op::conjugate;
  return op == Op::none ? Op::transpose : Op::none;
}

template <class T>
bool by_rows(const detail::Gemv& /*routine*/, auto call, Op op, Index m, Index n, auto... rest) {
  return call(mirrored(op), n, m, rest...);
}

template <class T>
bool by_rows(const detail::Gbmv& /*routine*/, auto call, Op op, Index m, Index n, Index kl, Index ku, auto... rest) {
  return call(mirrored(op), n, m, ku, kl, rest...);
}

template <class T>
bool by_rows(const detail::TriangularVector& /*routine*/, auto call, Uplo uplo, Op op, auto... rest) {
  return call(mirrored(uplo), mirrored(op), rest...);
}

template <class T>
bool by_rows(const detail::Ger& routine, auto call, Index m, Index n, T alpha, const T* x, Index incx, const T* y,
             Index incy, T* a, Index lda) {
  const bool conjugates = api::is_complex_number<T> && detail::conjugates(routine.op_y);
  return !conjugates && call(n, m, alpha, y, incy, x, incx, a, lda);
}

// This overload handles the symmetric and Hermitian routines of level 2.
template <class T, template <Structure> class Routine, Structure structure>
bool by_rows(const Routine<structure>& /*routine*/, auto call, Uplo uplo, Index n, auto... rest) {
  return structure == Structure::symmetric && call(mirrored(uplo), n, rest...);
}

template <class T>
bool by_rows(const detail::Gemmtr& /*routine*/, auto call, Uplo uplo, Op op_a, Op op_b, Index n, Index k, T alpha,
             const T* a, Index lda, const T* b, Index ldb, auto... rest) {
  return call(mirrored(uplo), op_b, op_a, n, k, alpha, b, ldb, a, lda, rest...);
}

template <class T, Structure structure>
bool by_rows(const detail::Symm<structure>& /*routine*/, auto call, Side side, Uplo uplo, Index m, Index n,
             auto... rest) {
  return call(mirrored(side), mirrored(uplo), n, m, rest...);
}

// This overload handles syrk, herk, syr2k and her2k.
template <class T, template <Structure> class Routine, Structure structure>
bool by_rows(const Routine<structure>& /*routine*/, auto call, Uplo uplo, Op op, Index n, Index k, auto alpha,
             auto... rest) {
  constexpr bool hermitian = structure == Structure::hermitian;
  if constexpr (hermitian && api::is_complex_number<decltype(alpha)>) alpha = std::conj(alpha);
  constexpr Op transpose = hermitian ? Op::conjugate_transpose : Op::transpose;
  return call(mirrored(uplo), detail::transposes(op) ? Op::none : transpose, n, k, alpha, rest...);
}

template <class T>
bool by_rows(const detail::Trmm& /*routine*/, auto call, Side side, Uplo uplo, Op op, Diag diag, Index m, Index n,
             auto... rest) {
  return call(mirrored(side), mirrored(uplo), op, diag, n, m, rest...);
}

// Batched routines have no Fortran signature that libraries agree on.
template <class Function>
inline constexpr bool has_fortran_form = !std::is_same_v<Function, detail::GemmBatch<Index>>;

// Each `call_directly` overload returns whether it made the call.

template <class T>
bool call_directly(const auto& routine, auto call, Layout layout, auto... rest) {
  return layout == Layout::column_major ? call(rest...) : by_rows<T>(routine, call, rest...);
}

// Most libraries refuse the leading dimension of 0 that an empty input may have.
template <class T>
bool call_directly(const detail::Gemm& /*routine*/, auto call, Layout layout, Op op_a, Op op_b, Index m, Index n,
                   Index k, T alpha, const T* a, Index lda, const T* b, Index ldb, auto... rest) {
  lda = std::max<Index>(lda, 1);
  ldb = std::max<Index>(ldb, 1);
  return layout == Layout::column_major ? call(op_a, op_b, m, n, k, alpha, a, lda, b, ldb, rest...)
                                        : call(op_b, op_a, n, m, k, alpha, b, ldb, a, lda, rest...);
}

// Only OpenBLAS's omatcopy and imatcopy are called, because other libraries give these names other arguments. OpenBLAS
// may read the matrix even if alpha is 0, so that case is excluded.
template <class T, class Interface>
bool call_directly(const detail::Omatcopy& /*routine*/, FortranFunction<Interface, T> call, Layout layout, Op op,
                   Index rows, Index cols, T alpha, const T* a, Index lda, T* b, Index ldb) {
  return alpha != T(0) && has_openblas_extensions<Interface>() && call(layout, op, rows, cols, alpha, a, lda, b, ldb);
}

// In OpenBLAS 0.3.21 other shapes go through scratch memory that can be too small, and alpha = 1 skips a conjugate.
template <class T, class Interface>
bool call_directly(const detail::Imatcopy& /*routine*/, FortranFunction<Interface, T> call, Layout layout, Op op,
                   Index rows, Index cols, T alpha, T* a, Index lda, Index ldb) {
  const bool is_sound = rows == cols && lda == ldb && alpha != T(0) && !(alpha == T(1) && op == Op::conjugate);
  return is_sound && has_openblas_extensions<Interface>() && call(layout, op, rows, cols, alpha, a, lda, ldb);
}

// The complex symmetric syr2 and spr2 of OpenBLAS 0.3.21 read outside a vector that has a negative increment.
template <class T, template <Structure> class Routine, class R>
bool call_directly(const Routine<Structure::symmetric>& /*routine*/, auto call, Layout layout, Uplo uplo, Index n,
                   std::complex<R> alpha, const T* x, Index incx, const T* y, Index incy, T* a, auto... rest) {
  return layout == Layout::column_major && incx > 0 && incy > 0 && call(uplo, n, alpha, x, incx, y, incy, a, rest...);
}

template <class T>
bool call_directly(const auto& /*routine*/, auto call, Index n, auto... rest) {
  return call(n, rest...);
}

template <class T, class Sum, class Value>
bool call_directly(const detail::Dot<Sum>& routine, auto call, Index n, T* x, Index incx, T* y, Index incy,
                   Value* result) {
  if constexpr (api::is_complex_number<Value>) {
    const auto sum = call.template evaluate<api::CComplex<Value>>(n, x, incx, y, incy);
    *result = {sum.real, sum.imag};
  } else {
    *result = routine.adds_to_result ? call.template evaluate<Value>(n, *result, x, incx, y, incy)
                                     : call.template evaluate<Value>(n, x, incx, y, incy);
  }
  return true;
}

template <class T, Reduction reduction, class Value>
bool call_directly(const detail::Reduce<reduction>& /*routine*/, auto call, Index n, T* x, Index incx, Value* result) {
  if constexpr (gives_index(reduction)) {
    *result = call.template evaluate<typename decltype(call)::Integer>(n, x, incx) - 1;
  } else {
    *result = call.template evaluate<Value>(n, x, incx);
  }
  return true;
}

}  // namespace ballast::netlib
