// These macros list the scalar routines as X(name, number of parameters, function). The routines need no backend.
#pragma once

#include "dropin/blas/conventions.hpp"
#include "runtime/api/routine_list.hpp"

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): T is a type
#define BALLAST_ROTG_NAMES(X, letter, T) \
  X(letter##rotg_, 4, netlib::rotg_by_pointer<T>) X(cblas_##letter##rotg, 4, netlib::rotg_by_pointer<T>)
#define BALLAST_SCALAR_NAMES_OF(X, real, complex_letter, R) \
  BALLAST_ROTG_NAMES(X, real, R) BALLAST_ROTG_NAMES(X, complex_letter, std::complex<R>) \
  X(real##rotmg_, 5, netlib::rotmg_by_pointer<R, const R*>) X(cblas_##real##rotmg, 5, netlib::rotmg_by_pointer<R, R>) \
  X(real##cabs1_, 1, netlib::cabs1_by_pointer<std::complex<R>>) \
  X(cblas_##real##cabs1, 1, netlib::cabs1_by_pointer<std::complex<R>>)
// NOLINTEND(bugprone-macro-parentheses)
#define BALLAST_SCALAR_NAMES(X) BALLAST_SCALAR_NAMES_OF(X, s, c, float) BALLAST_SCALAR_NAMES_OF(X, d, z, double)
// clang-format on
