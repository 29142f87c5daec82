// This header implements the Fortran and CBLAS conventions for passing arguments, returning results and reporting a bad
// argument.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <type_traits>

#include "dropin/blas/routine.hpp"
#include "dropin/blas/xerbla.hpp"

namespace ballast::netlib {

template <class Int, class P>
using Narrowed = std::conditional_t<std::is_same_v<P, Index>, Int, P>;

template <class Int, class P>
using InFortran = std::conditional_t<std::is_pointer_v<P>, P,
                                     std::conditional_t<std::is_enum_v<P>, const char*, const Narrowed<Int, P>*>>;

template <class Int, class P>
using InCblas = std::conditional_t<api::is_complex_number<P>, const P*, Narrowed<Int, P>>;

template <class P, class Passed>
constexpr P read_argument(Passed passed) {
  if constexpr (std::is_pointer_v<P> || !std::is_pointer_v<Passed>) {
    return passed;
  } else if constexpr (std::is_enum_v<P>) {
    const auto [letters, first] = letters_of(P{});
    int index = 0;  // An unknown letter gives the value past the last, which the routine rejects.
    while (letters[index] != '\0' && letters[index] != upper_case(*passed)) ++index;
    return static_cast<P>(static_cast<int>(first) + index);
  } else {
    return *passed;
  }
}

template <class Parameters>
inline constexpr bool starts_with_layout = std::is_same_v<boost::mp11::mp_front<Parameters>, Layout>;

template <class Function, class... Functions>
inline constexpr bool is_among = (std::is_same_v<Function, Functions> || ...);

template <class Routine>
inline constexpr bool has_rare_letters = api::is_complex_number<typename Routine::Element>&&
    is_among<typename Routine::Function, detail::Gemv, detail::Gbmv, detail::Symv<Structure::hermitian>,
             detail::Sbmv<Structure::hermitian>>;

// OpenBLAS accepts extra letters as the first argument of four complex routines. This retries a call whose first letter
// was rejected, and returns the position of any argument that is still bad.
template <class Routine, class First, class... P>
int retry_with_rare_letter(const char* given, auto... rest) {
  using Function = typename Routine::Function;
  const char letter = upper_case(*given);
  if constexpr (is_among<Function, detail::Gemv, detail::Gbmv>) {
    // These are N, T, C and R with the conjugate of x.
    if (const std::size_t index = std::string_view("OUDS").find(letter); index != std::string_view::npos) {
      const Op op = read_argument<Op>(letters_of(Op{}).letters + index);
      return Routine::call_conjugating(Layout::column_major, op, read_argument<P>(rest)...);
    }
  } else if (letter == 'V' || letter == 'M') {
    // These are U and L with the conjugate of the matrix, which is its transpose.
    return Routine::call(Layout::row_major, letter == 'V' ? Uplo::lower : Uplo::upper, read_argument<P>(rest)...);
  }
  return 1;
}

template <class Routine, class Parameters = boost::mp11::mp_remove<typename Routine::Parameters, Layout>>
struct Fortran;

template <class Routine, class... P>
struct Fortran<Routine, api::List<P...>> {
  // Runs the call and returns the position of a bad argument, without calling the error handler.
  static int attempt(InFortran<typename Routine::Integer, P>... arguments) {
    if constexpr (has_rare_letters<Routine>) {
      const int bad = Routine::call(Layout::column_major, read_argument<P>(arguments)...);
      return bad == 1 ? retry_with_rare_letter<Routine, P...>(arguments...) : bad;
    } else if constexpr (starts_with_layout<typename Routine::Parameters>) {
      return Routine::call(Layout::column_major, read_argument<P>(arguments)...);
    } else {
      return Routine::call(read_argument<P>(arguments)...);
    }
  }

  static void call(InFortran<typename Routine::Integer, P>... arguments) {
    const int bad = attempt(arguments...);
    if (bad != no_bad_argument) Routine::Interface::xerbla(Routine::name, bad);
  }
};

template <class Routine, class Parameters = typename Routine::Parameters>
struct Cblas;

template <class Routine, class... P>
struct Cblas<Routine, api::List<P...>> {
  static int attempt(InCblas<typename Routine::Integer, P>... arguments) {
    return Routine::call(read_argument<P>(arguments)...);
  }

  static void call(InCblas<typename Routine::Integer, P>... arguments) {
    const int bad = attempt(arguments...);
    if (bad == no_bad_argument) return;
    Routine::Interface::cblas_xerbla(Routine::name, starts_with_layout<api::List<P...>> ? bad + 1 : bad);
  }
};

// Wraps a reduction as a function that returns its result. `Entry` is the reduction's Fortran or Cblas struct.
template <class Entry, class Signature = decltype(api::signature_of(&Entry::call))>
struct Returning;

template <class Entry, class Count, class Vector, class Value>
struct Returning<Entry, api::List<void, Count, Vector, Count, Value*>> {
  static Value call(Count n, Vector x, Count incx) {
    Value result{};
    Entry::call(n, x, incx, &result);
    return result;
  }

  static std::size_t from_zero(Count n, Vector x, Count incx) { return call(n, x, incx); }

  // Returns a one-based index, or 0 for an empty vector.
  static auto from_one(Count n, Vector x, Count incx) {
    using Int = std::remove_cvref_t<decltype(*n)>;
    return static_cast<Int>(*n > 0 && *incx > 0 ? call(n, x, incx) + 1 : 0);
  }
};

template <class Entry, class Count, class Vector, class Value>
struct Returning<Entry, api::List<void, Count, Vector, Count, Vector, Count, Value*>> {
  static auto call(Count n, Vector x, Count incx, Vector y, Count incy) {
    Value result{};
    Entry::call(n, x, incx, y, incy, &result);
    if constexpr (api::is_complex_number<Value>) {
      return api::CComplex<Value>{result.real(), result.imag()};
    } else {
      return result;
    }
  }

  static Value adding(Count n, std::conditional_t<std::is_pointer_v<Count>, const Value*, Value> start, Vector x,
                      Count incx, Vector y, Count incy) {
    auto sum = read_argument<Value>(start);
    Entry::call(n, x, incx, y, incy, &sum);
    return sum;
  }
};

// The scalar routines are the same in both conventions, except in how rotmg takes y1.

template <class T>
void rotg_by_pointer(T* a, T* b, Real<T>* c, T* s) {
  rotg(*a, *b, *c, *s);
}

template <class R, class Passed>
void rotmg_by_pointer(R* d1, R* d2, R* x1, Passed y1, R* param) {
  rotmg(*d1, *d2, *x1, read_argument<R>(y1), std::span<R, 5>(param, 5));
}

template <class T>
Real<T> cabs1_by_pointer(const T* z) {
  return cabs1(*z);
}

}  // namespace ballast::netlib
