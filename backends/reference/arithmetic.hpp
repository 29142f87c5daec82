// Arithmetic that reads the same for real and complex numbers.
#pragma once

#include <complex>

#include "ballast/view.hpp"

namespace ballast::reference {

template <class T>
concept Complex = is_complex(type_of<T>);

template <class T>
T conjugate_if(bool wanted, T x) {
  if constexpr (Complex<T>) {
    if (wanted) return std::conj(x);
  }
  return x;
}

// As BLAS measures a complex number.
template <class T>
Real<T> magnitude(T x) {
  return std::abs(std::real(x)) + std::abs(std::imag(x));
}

// The textbook product, as in Fortran; std::complex's own calls a slow library routine to recover infinities.
template <class T>
T times(T x, T y) {
  if constexpr (Complex<T>) {
    return {x.real() * y.real() - x.imag() * y.imag(), x.real() * y.imag() + x.imag() * y.real()};
  } else {
    return x * y;
  }
}

// A real factor scales each part on its own, so an infinite part leaves the other one finite.
template <class T>
T scaled(T factor, T x) {
  return std::imag(factor) == 0 ? std::real(factor) * x : times(factor, x);
}

}  // namespace ballast::reference
