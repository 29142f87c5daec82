// Defines every Fortran and CBLAS name. The one source file of a library that includes this first defines
// BALLAST_INTERFACE (see Plain in library.hpp) and BALLAST_SPELL(name), which may add to a name.
#pragma once

#include "dropin/blas/conventions.hpp"
#include "runtime/api/routine_list.hpp"

namespace ballast::netlib {

using api::Complex128;
using api::Complex64;
using api::real_scal;

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types
#define BALLAST_IN_FORTRAN(name, function, T) Fortran<Routine<BALLAST_INTERFACE, #name, function, T>>
#define BALLAST_IN_CBLAS(name, function, T) Cblas<Routine<BALLAST_INTERFACE, #name, function, T>>
// NOLINTEND(bugprone-macro-parentheses)

#define BALLAST_VECTOR_NAMES(name, function, T, count) \
  BALLAST_SPELT_SYMBOL(name##_, count, BALLAST_IN_FORTRAN(name, function, T)::call) \
  BALLAST_SPELT_SYMBOL(cblas_##name, count, BALLAST_IN_CBLAS(name, function, T)::call)
BALLAST_VECTOR_ROUTINES(BALLAST_VECTOR_NAMES)

#define BALLAST_MATRIX_NAMES(name, function, T, count) \
  BALLAST_SPELT_SYMBOL(name##_, BOOST_PP_DEC(count), BALLAST_IN_FORTRAN(name, function, T)::call) \
  BALLAST_SPELT_SYMBOL(cblas_##name, count, BALLAST_IN_CBLAS(name, function, T)::call)
BALLAST_MATRIX_ROUTINES(BALLAST_MATRIX_NAMES)

inline constexpr detail::Gemmtr gemmt;  // the older name
BALLAST_FOR_ALL(BALLAST_MATRIX_NAMES, gemmt, 14)

#define BALLAST_FUNCTION_NAMES(name, function, T, count) \
  BALLAST_SPELT_SYMBOL(name##_, BOOST_PP_DEC(count), Returning<BALLAST_IN_FORTRAN(name, function, T)>::call) \
  BALLAST_SPELT_SYMBOL(cblas_##name, BOOST_PP_DEC(count), Returning<BALLAST_IN_CBLAS(name, function, T)>::call)
BALLAST_REAL_DOTS(BALLAST_FUNCTION_NAMES)
BALLAST_NORMS(BALLAST_FUNCTION_NAMES)

#define BALLAST_COMPLEX_DOT_NAMES(name, function, T, count) \
  BALLAST_SPELT_SYMBOL(name##_, BOOST_PP_DEC(count), Returning<BALLAST_IN_FORTRAN(name, function, T)>::call) \
  BALLAST_SPELT_SYMBOL(cblas_##name##_sub, count, BALLAST_IN_CBLAS(name, function, T)::call)
BALLAST_COMPLEX_DOTS(BALLAST_COMPLEX_DOT_NAMES)

#define BALLAST_ADDING_DOT_NAMES(name, function, T, count) \
  BALLAST_SPELT_SYMBOL(name##_, count, Returning<BALLAST_IN_FORTRAN(name, function, T)>::adding) \
  BALLAST_SPELT_SYMBOL(cblas_##name, count, Returning<BALLAST_IN_CBLAS(name, function, T)>::adding)
BALLAST_ADDING_DOTS(BALLAST_ADDING_DOT_NAMES)

#define BALLAST_INDEX_NAMES(name, function, T, count) \
  BALLAST_SPELT_SYMBOL(name##_, BOOST_PP_DEC(count), Returning<BALLAST_IN_FORTRAN(name, function, T)>::from_one) \
  BALLAST_SPELT_SYMBOL(cblas_##name, BOOST_PP_DEC(count), Returning<BALLAST_IN_CBLAS(name, function, T)>::from_zero)
BALLAST_INDICES(BALLAST_INDEX_NAMES)

#define BALLAST_ROTG_NAMES(name, function, T, count) \
  BALLAST_SPELT_SYMBOL(name##_, count, rotg_by_pointer<T>) \
  BALLAST_SPELT_SYMBOL(cblas_##name, count, rotg_by_pointer<T>)
BALLAST_FOR_ALL(BALLAST_ROTG_NAMES, rotg, 4)

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type
#define BALLAST_ROTMG_NAMES(name, function, T, count) \
  BALLAST_SPELT_SYMBOL(name##_, count, rotmg_by_pointer<T, const T*>) \
  BALLAST_SPELT_SYMBOL(cblas_##name, count, rotmg_by_pointer<T, T>)
// NOLINTEND(bugprone-macro-parentheses)
BALLAST_FOR_SD(BALLAST_ROTMG_NAMES, rotmg, 5)

BALLAST_SPELT_SYMBOL(scabs1_, 1, cabs1_by_pointer<Complex64>)
BALLAST_SPELT_SYMBOL(dcabs1_, 1, cabs1_by_pointer<Complex128>)
BALLAST_SPELT_SYMBOL(cblas_scabs1, 1, cabs1_by_pointer<Complex64>)
BALLAST_SPELT_SYMBOL(cblas_dcabs1, 1, cabs1_by_pointer<Complex128>)
// clang-format on

}  // namespace ballast::netlib
