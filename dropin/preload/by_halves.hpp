// These functions serve the calls of LU and Cholesky that no backend takes as a whole. They have the parameters of
// LAPACK's routines, which a LapackVisit has checked, and run either the recursions of dropin/lapack or the CPU's
// LAPACK.
#pragma once

#include "dropin/preload/lapack_visit.hpp"

namespace ballast::preload {

template <class T>
struct ByHalves {
  using Visit = const LapackVisit;
  using In = const Integer*;

  static void getrf(Visit& visit, In m, In n, T* a, In lda, Integer* pivots, Integer* info);
  static void getrs(Visit& visit, const char* op, In n, In nrhs, T* a, In lda, Integer* pivots, T* b, In ldb,
                    Integer* info);
  static void gesv(Visit& visit, In n, In nrhs, T* a, In lda, Integer* pivots, T* b, In ldb, Integer* info);
  static void potrf(Visit& visit, const char* uplo, In n, T* a, In lda, Integer* info);
  static void potrs(Visit& visit, const char* uplo, In n, In nrhs, T* a, In lda, T* b, In ldb, Integer* info);
  static void posv(Visit& visit, const char* uplo, In n, In nrhs, T* a, In lda, T* b, In ldb, Integer* info);
  static void laswp(const Site::Plan& plan, In n, T* a, In lda, In first, In last, Integer* pivots, In step);
};

}  // namespace ballast::preload
