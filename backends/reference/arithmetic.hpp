// These helpers let the same code serve real and complex numbers.
#pragma once

#include <algorithm>
#include <cmath>
#include <complex>
#include <limits>
#include <type_traits>

#include "ballast/view.hpp"

namespace ballast::reference {

template <class T>
concept Complex = is_complex(type_of<T>);

// A single-precision sum of more terms than this is kept in double, or its last terms would be lost to rounding. A
// shorter one rounds as Netlib's does, which the thresholds of LAPACK's test programs assume.
inline constexpr Index longest_plain_sum = 1024;
template <class T>
using LongSum = std::conditional_t<Complex<T>, std::complex<double>, double>;

template <class T>
T conjugate_if(bool wanted, T x) {
  if constexpr (Complex<T>) {
    if (wanted) return std::conj(x);
  }
  return x;
}

// Returns |real| + |imag|, which is how BLAS measures a complex number.
template <class T>
Real<T> magnitude(T x) {
  return std::abs(std::real(x)) + std::abs(std::imag(x));
}

// Multiplies by the textbook formula, as Fortran does. std::complex calls a slow library routine to recover infinities.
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

// Returns the binary exponent of the larger part, or 0 if that is zero or not finite.
template <class T>
int exponent_of(T x) {
  const Real<T> larger = std::max(std::abs(std::real(x)), std::abs(std::imag(x)));
  return larger > 0 && std::isfinite(larger) ? std::ilogb(larger) : 0;
}

// Divides accurately over the whole range. The compiler's complex division can overflow or lose digits near its ends.
template <class T>
T divided(T x, T divisor) {
  if constexpr (Complex<T>) {
    if (divisor.imag() == 0) return x / divisor.real();
    constexpr auto limit = static_cast<Real<T>>(std::is_same_v<Real<T>, float> ? 0x1p30 : 0x1p250);
    const auto moderate = [](Real<T> part) {
      return part == 0 || (1 / limit < std::abs(part) && std::abs(part) < limit);
    };
    if (!moderate(x.real()) || !moderate(x.imag()) || !moderate(divisor.real()) || !moderate(divisor.imag())) {
      using Wide = std::complex<long double>;
      if constexpr (std::numeric_limits<long double>::max_exponent >= 4 * std::numeric_limits<Real<T>>::max_exponent)
        return static_cast<T>(Wide(x) / Wide(divisor));
      // On Apple's processors long double is only a double, so both numbers are brought near 1 instead.
      const auto shifted = [](T z, int by) { return T(std::ldexp(z.real(), by), std::ldexp(z.imag(), by)); };
      const int above = exponent_of(x), below = exponent_of(divisor);
      return shifted(shifted(x, -above) / shifted(divisor, -below), above - below);
    }
  }
  return x / divisor;
}

}  // namespace ballast::reference
