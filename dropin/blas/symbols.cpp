// This file exports the standard Fortran and CBLAS symbols, and the usual CBLAS extensions, with 32-bit integers.
#include "dropin/blas/scalar_names.hpp"

namespace ballast::netlib {

using api::Complex128;
using api::Complex64;
using api::real_scal;

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types
#define BALLAST_IN_FORTRAN(name, function, T) Fortran<Routine<Plain, #name, function, T>>
#define BALLAST_IN_CBLAS(name, function, T) Cblas<Routine<Plain, #name, function, T>>
// NOLINTEND(bugprone-macro-parentheses)

#define BALLAST_VECTOR_NAMES(name, function, T, count) \
  BALLAST_SYMBOL(name##_, count, BALLAST_IN_FORTRAN(name, function, T)::call) \
  BALLAST_SYMBOL(cblas_##name, count, BALLAST_IN_CBLAS(name, function, T)::call)
BALLAST_VECTOR_ROUTINES(BALLAST_VECTOR_NAMES)

#define BALLAST_MATRIX_NAMES(name, function, T, count) \
  BALLAST_SYMBOL(name##_, BOOST_PP_DEC(count), BALLAST_IN_FORTRAN(name, function, T)::call) \
  BALLAST_SYMBOL(cblas_##name, count, BALLAST_IN_CBLAS(name, function, T)::call)
BALLAST_MATRIX_ROUTINES(BALLAST_MATRIX_NAMES)

inline constexpr detail::Gemmtr gemmt;  // This is the older name of gemmtr.
BALLAST_FOR_ALL(BALLAST_MATRIX_NAMES, gemmt, 14)

#define BALLAST_FUNCTION_NAMES(name, function, T, count) \
  BALLAST_SYMBOL(name##_, BOOST_PP_DEC(count), Returning<BALLAST_IN_FORTRAN(name, function, T)>::call) \
  BALLAST_SYMBOL(cblas_##name, BOOST_PP_DEC(count), Returning<BALLAST_IN_CBLAS(name, function, T)>::call)
BALLAST_REAL_DOTS(BALLAST_FUNCTION_NAMES)
BALLAST_NORMS(BALLAST_FUNCTION_NAMES)

#define BALLAST_COMPLEX_DOT_NAMES(name, function, T, count) \
  BALLAST_SYMBOL(name##_, BOOST_PP_DEC(count), Returning<BALLAST_IN_FORTRAN(name, function, T)>::call) \
  BALLAST_SYMBOL(cblas_##name##_sub, count, BALLAST_IN_CBLAS(name, function, T)::call)
BALLAST_COMPLEX_DOTS(BALLAST_COMPLEX_DOT_NAMES)

#define BALLAST_ADDING_DOT_NAMES(name, function, T, count) \
  BALLAST_SYMBOL(name##_, count, Returning<BALLAST_IN_FORTRAN(name, function, T)>::adding) \
  BALLAST_SYMBOL(cblas_##name, count, Returning<BALLAST_IN_CBLAS(name, function, T)>::adding)
BALLAST_ADDING_DOTS(BALLAST_ADDING_DOT_NAMES)

#define BALLAST_INDEX_NAMES(name, function, T, count) \
  BALLAST_SYMBOL(name##_, BOOST_PP_DEC(count), Returning<BALLAST_IN_FORTRAN(name, function, T)>::from_one) \
  BALLAST_SYMBOL(cblas_##name, BOOST_PP_DEC(count), Returning<BALLAST_IN_CBLAS(name, function, T)>::from_zero)
BALLAST_INDICES(BALLAST_INDEX_NAMES)

#define BALLAST_EXTENSION_NAME(name, function, T, count) \
  BALLAST_SYMBOL(cblas_##name, count, BALLAST_IN_CBLAS(name, function, T)::call)
BALLAST_CBLAS_EXTENSIONS(BALLAST_EXTENSION_NAME)

BALLAST_SCALAR_NAMES(BALLAST_SYMBOL)
// clang-format on

}  // namespace ballast::netlib
