// These macros list every exported routine as X(name, function, element type, number of parameters). The C API, the
// Fortran symbols and the CBLAS symbols are all generated from them.
#pragma once

#include <complex>

#include "ballast/ballast.hpp"

namespace ballast::api {

using Complex64 = std::complex<float>;
using Complex128 = std::complex<double>;

inline constexpr detail::Scal<true> real_scal;

}  // namespace ballast::api

// clang-format off
#define BALLAST_FOR_SD(X, name, count) X(s##name, name, float, count) X(d##name, name, double, count)
#define BALLAST_FOR_CZ(X, name, count) X(c##name, name, Complex64, count) X(z##name, name, Complex128, count)
#define BALLAST_FOR_ALL(X, name, count) BALLAST_FOR_SD(X, name, count) BALLAST_FOR_CZ(X, name, count)
#define BALLAST_FOR_PAIR(X, real, complex, count) BALLAST_FOR_SD(X, real, count) BALLAST_FOR_CZ(X, complex, count)

#define BALLAST_VECTOR_ROUTINES(X) \
  BALLAST_FOR_ALL(X, copy, 5)      \
  BALLAST_FOR_ALL(X, swap, 5)      \
  BALLAST_FOR_ALL(X, axpy, 6)      \
  BALLAST_FOR_ALL(X, scal, 4) X(csscal, real_scal, Complex64, 4) X(zdscal, real_scal, Complex128, 4) \
  BALLAST_FOR_SD(X, rot, 7) X(csrot, rot, Complex64, 7) X(zdrot, rot, Complex128, 7) \
  BALLAST_FOR_SD(X, rotm, 6)

// The reductions are grouped by the signature that they have in Fortran and CBLAS.
#define BALLAST_REAL_DOTS(X) X(sdot, dot, const float, 6) X(ddot, dot, const double, 6) X(dsdot, dsdot, const float, 6)
#define BALLAST_COMPLEX_DOTS(X)                                             \
  X(cdotu, dotu, const Complex64, 6) X(zdotu, dotu, const Complex128, 6)    \
  X(cdotc, dotc, const Complex64, 6) X(zdotc, dotc, const Complex128, 6)
#define BALLAST_ADDING_DOTS(X) X(sdsdot, sdsdot, const float, 6)
#define BALLAST_NORMS(X)                                                    \
  X(sasum, asum, const float, 4) X(dasum, asum, const double, 4)            \
  X(scasum, asum, const Complex64, 4) X(dzasum, asum, const Complex128, 4)  \
  X(snrm2, nrm2, const float, 4) X(dnrm2, nrm2, const double, 4)            \
  X(scnrm2, nrm2, const Complex64, 4) X(dznrm2, nrm2, const Complex128, 4)
#define BALLAST_INDICES(X)                                                  \
  X(isamax, iamax, const float, 4) X(idamax, iamax, const double, 4)        \
  X(icamax, iamax, const Complex64, 4) X(izamax, iamax, const Complex128, 4)

// These take a layout first.
#define BALLAST_MATRIX_ROUTINES(X) BALLAST_LEVEL2_ROUTINES(X) BALLAST_LEVEL3_ROUTINES(X)
#define BALLAST_LEVEL2_ROUTINES(X)                                          \
  BALLAST_FOR_ALL(X, gemv, 12)                                              \
  BALLAST_FOR_ALL(X, gbmv, 14)                                              \
  BALLAST_FOR_PAIR(X, symv, hemv, 11)                                       \
  BALLAST_FOR_PAIR(X, sbmv, hbmv, 12)                                       \
  BALLAST_FOR_PAIR(X, spmv, hpmv, 10)                                       \
  BALLAST_FOR_ALL(X, trmv, 9) BALLAST_FOR_ALL(X, trsv, 9)                   \
  BALLAST_FOR_ALL(X, tbmv, 10) BALLAST_FOR_ALL(X, tbsv, 10)                 \
  BALLAST_FOR_ALL(X, tpmv, 8) BALLAST_FOR_ALL(X, tpsv, 8)                   \
  BALLAST_FOR_PAIR(X, ger, geru, 10) BALLAST_FOR_CZ(X, gerc, 10)            \
  BALLAST_FOR_PAIR(X, syr, her, 8)                                          \
  BALLAST_FOR_PAIR(X, spr, hpr, 7)                                          \
  BALLAST_FOR_PAIR(X, syr2, her2, 10)                                       \
  BALLAST_FOR_PAIR(X, spr2, hpr2, 9)
#define BALLAST_LEVEL3_ROUTINES(X)                                          \
  BALLAST_FOR_ALL(X, gemm, 14) BALLAST_FOR_ALL(X, gemmtr, 14)               \
  BALLAST_FOR_ALL(X, symm, 13) BALLAST_FOR_CZ(X, hemm, 13)                  \
  BALLAST_FOR_ALL(X, syrk, 11) BALLAST_FOR_CZ(X, herk, 11)                  \
  BALLAST_FOR_ALL(X, syr2k, 13) BALLAST_FOR_CZ(X, her2k, 13)                \
  BALLAST_FOR_ALL(X, trmm, 12) BALLAST_FOR_ALL(X, trsm, 12)

// These routines are not part of standard BLAS, and get no Fortran symbols from these lists.
#define BALLAST_FOR_HB(X, name, count) X(h##name, name, Float16, count) X(b##name, name, BFloat16, count)
#define BALLAST_FOR_SIX(X, name, count) BALLAST_FOR_ALL(X, name, count) BALLAST_FOR_HB(X, name, count)
#define BALLAST_READING_HB(X, start, stem, function, count) \
  X(start##h##stem, function, const Float16, count) X(start##b##stem, function, const BFloat16, count)
#define BALLAST_READING_REAL(X, start, stem, function) BALLAST_READING_HB(X, start, stem, function, 4) \
  X(start##s##stem, function, const float, 4) X(start##d##stem, function, const double, 4)
#define BALLAST_READING_ANY(X, start, stem, function) BALLAST_READING_REAL(X, start, stem, function) \
  X(start##c##stem, function, const Complex64, 4) X(start##z##stem, function, const Complex128, 4)

#define BALLAST_SCALED_COPIES(X) BALLAST_FOR_ALL(X, axpby, 7) BALLAST_FOR_ALL(X, omatcopy, 9) BALLAST_FOR_ALL(X, imatcopy, 8)
#define BALLAST_CBLAS_EXTENSIONS(X) BALLAST_SCALED_COPIES(X) BALLAST_FOR_ALL(X, gemm_batch_strided, 18)

#define BALLAST_OWN_EXTENSIONS(X)                                           \
  BALLAST_FOR_SIX(X, hadamard, 9)                                           \
  BALLAST_READING_ANY(X, , sum, sum) BALLAST_READING_ANY(X, i, amin, iamin) \
  BALLAST_READING_REAL(X, i, max, imax) BALLAST_READING_REAL(X, i, min, imin) \
  BALLAST_FOR_SIX(X, im2col, 4) BALLAST_FOR_SIX(X, col2im, 4) BALLAST_FOR_SIX(X, convgemm, 7)

// These are the half-precision versions of the routines above.
#define BALLAST_HALF_ROUTINES(X)                                            \
  BALLAST_FOR_HB(X, copy, 5) BALLAST_FOR_HB(X, swap, 5) BALLAST_FOR_HB(X, scal, 4) \
  BALLAST_FOR_HB(X, axpy, 6) BALLAST_FOR_HB(X, axpby, 7)                    \
  BALLAST_FOR_HB(X, rot, 7) BALLAST_FOR_HB(X, rotm, 6)                      \
  BALLAST_READING_HB(X, , dot, dot, 6) BALLAST_READING_HB(X, i, amax, iamax, 4) \
  BALLAST_READING_HB(X, , asum, asum, 4) BALLAST_READING_HB(X, , nrm2, nrm2, 4) \
  BALLAST_FOR_HB(X, gemv, 12) BALLAST_FOR_HB(X, gbmv, 14)                   \
  BALLAST_FOR_HB(X, symv, 11) BALLAST_FOR_HB(X, sbmv, 12) BALLAST_FOR_HB(X, spmv, 10) \
  BALLAST_FOR_HB(X, trmv, 9) BALLAST_FOR_HB(X, tbmv, 10) BALLAST_FOR_HB(X, tpmv, 8) \
  BALLAST_FOR_HB(X, trsv, 9) BALLAST_FOR_HB(X, tbsv, 10) BALLAST_FOR_HB(X, tpsv, 8) \
  BALLAST_FOR_HB(X, ger, 10) BALLAST_FOR_HB(X, syr, 8) BALLAST_FOR_HB(X, spr, 7) \
  BALLAST_FOR_HB(X, syr2, 10) BALLAST_FOR_HB(X, spr2, 9)                    \
  BALLAST_FOR_HB(X, gemm, 14) BALLAST_FOR_HB(X, gemmtr, 14) BALLAST_FOR_HB(X, symm, 13) \
  BALLAST_FOR_HB(X, syrk, 11) BALLAST_FOR_HB(X, syr2k, 13)                  \
  BALLAST_FOR_HB(X, trmm, 12) BALLAST_FOR_HB(X, trsm, 12)                   \
  BALLAST_FOR_HB(X, omatcopy, 9) BALLAST_FOR_HB(X, imatcopy, 8)

// With the LAPACK routines, these two lists make up the C API.
#define BALLAST_SINGLE_ROUTINES(X)                                          \
  BALLAST_VECTOR_ROUTINES(X) BALLAST_REAL_DOTS(X) BALLAST_COMPLEX_DOTS(X) BALLAST_ADDING_DOTS(X) BALLAST_NORMS(X) \
  BALLAST_INDICES(X) BALLAST_MATRIX_ROUTINES(X) BALLAST_SCALED_COPIES(X) BALLAST_OWN_EXTENSIONS(X) BALLAST_HALF_ROUTINES(X)
#define BALLAST_BATCHED_ROUTINES(X)                                         \
  BALLAST_FOR_SIX(X, gemm_batch, 18) BALLAST_FOR_SIX(X, gemm_batch_strided, 18) \
  BALLAST_FOR_SIX(X, gemv_batch, 16) BALLAST_FOR_SIX(X, gemv_batch_strided, 16) \
  BALLAST_FOR_SIX(X, axpy_batch, 9) BALLAST_FOR_SIX(X, axpy_batch_strided, 9) \
  BALLAST_FOR_SIX(X, trsm_batch, 15) BALLAST_FOR_SIX(X, trsm_batch_strided, 15)

// These routines take their precision from a matrix that they only read.
#define BALLAST_FOR_READ(X, real, complex, count) X(s##real, real, const float, count) X(d##real, real, const double, count) \
  X(c##complex, complex, const Complex64, count) X(z##complex, complex, const Complex128, count)
#define BALLAST_LAPACK_ROUTINES(X) \
  BALLAST_FOR_ALL(X, getrf, 7) BALLAST_FOR_ALL(X, getrs, 9) BALLAST_FOR_ALL(X, gesv, 9) BALLAST_FOR_ALL(X, getri, 6) \
  BALLAST_FOR_ALL(X, potrf, 6) BALLAST_FOR_ALL(X, potrs, 8) BALLAST_FOR_ALL(X, posv, 9) BALLAST_FOR_ALL(X, potri, 6) \
  BALLAST_FOR_READ(X, gecon, gecon, 7) BALLAST_FOR_READ(X, pocon, pocon, 7) \
  BALLAST_FOR_ALL(X, trtrs, 11) BALLAST_FOR_ALL(X, trtri, 7) \
  BALLAST_FOR_ALL(X, geqrf, 6) BALLAST_FOR_PAIR(X, orgqr, ungqr, 7) BALLAST_FOR_PAIR(X, ormqr, unmqr, 11) \
  BALLAST_FOR_ALL(X, gels, 10) BALLAST_FOR_ALL(X, gelsd, 12) \
  BALLAST_FOR_PAIR(X, syev, heev, 8) BALLAST_FOR_PAIR(X, syevd, heevd, 8) BALLAST_FOR_READ(X, syevr, heevr, 16) \
  BALLAST_FOR_PAIR(X, sygv, hegv, 11) BALLAST_FOR_PAIR(X, sygvd, hegvd, 11) \
  BALLAST_FOR_READ(X, gesvd, gesvd, 13) BALLAST_FOR_READ(X, gesdd, gesdd, 12)
// clang-format on
