// LAPACK's LU and Cholesky routines as Fortran calls them. The solvers and drivers are here because OpenBLAS's own
// reach neither the factorisations nor the BLAS through their names.
#pragma once

#include <initializer_list>

#include "api/routine_list.hpp"
#include "netlib/conventions.hpp"
#include "preload/cholesky.hpp"
#include "preload/cpu_lapack.hpp"
#include "preload/lu.hpp"

namespace ballast::preload {

template <class Interface, class T, class Int = typename Interface::Integer>
class Lapack {
 public:
  static void getrf(const Int* m, const Int* n, T* a, const Int* lda, Int* pivots, Int* info) {
    if (!accepts("?getrf", info, {{1, *m >= 0}, {2, *n >= 0}, {4, holds(lda, m)}}) || *m == 0 || *n == 0) return;
    lu(Cpu::suits_factorisation({a, *m, *n, *lda}), m, n, a, lda, pivots, info);
  }

  static void getrs(const char* op, const Int* n, const Int* nrhs, T* a, const Int* lda, const Int* pivots, T* b,
                    const Int* ldb, Int* info) {
    const bool known = netlib::read_argument<Op>(op) <= Op::conjugate_transpose;
    if (!accepts("?getrs", info, {{1, known}, {2, *n >= 0}, {3, *nrhs >= 0}, {5, holds(lda, n)}, {8, holds(ldb, n)}}))
      return;
    after_lu(Cpu::suits_solve({b, *n, *nrhs, *ldb}), op, n, nrhs, a, lda, pivots, b, ldb, info);
  }

  static void gesv(const Int* n, const Int* nrhs, T* a, const Int* lda, Int* pivots, T* b, const Int* ldb, Int* info) {
    if (!accepts("?gesv", info, {{1, *n >= 0}, {2, *nrhs >= 0}, {4, holds(lda, n)}, {7, holds(ldb, n)}}) || *n == 0)
      return;
    const bool factor_on_cpu = Cpu::suits_factorisation({a, *n, *n, *lda});
    const bool solve_on_cpu = Cpu::suits_solve({b, *n, *nrhs, *ldb});
    // With nothing to solve, OpenBLAS's driver would not factor either.
    const bool all_on_cpu = factor_on_cpu && solve_on_cpu && *nrhs > 0;
    if (all_on_cpu && Cpu::template call<"?gesv">(n, nrhs, a, lda, pivots, b, ldb, info)) return;
    lu(factor_on_cpu, n, n, a, lda, pivots, info);
    if (*info == 0) after_lu(solve_on_cpu, "N", n, nrhs, a, lda, pivots, b, ldb, info);
  }

  static void potrf(const char* uplo, const Int* n, T* a, const Int* lda, Int* info) {
    if (!accepts("?potrf", info, {{1, is_triangle(uplo)}, {2, *n >= 0}, {4, holds(lda, n)}}) || *n == 0) return;
    const Matrix<T> matrix{a, *n, *n, *lda};
    if (!Cpu::suits_factorisation(matrix) || !Cpu::template call<"?potrf">(uplo, n, a, lda, info)) {
      *info = static_cast<Int>(factor_cholesky<Blas>(netlib::read_argument<Uplo>(uplo), matrix));
    } else if constexpr (!Interface::brings_own_library) {
      // OpenBLAS lets a NaN pass, and the program may count on a LAPACK that does not.
      for (Int j = 0; j < (*info == 0 ? *n : *info); ++j) {
        if (std::isnan(std::real(matrix(j, j)))) *info = j + 1;
      }
    }
  }

  static void potrs(const char* uplo, const Int* n, const Int* nrhs, T* a, const Int* lda, T* b, const Int* ldb,
                    Int* info) {
    if (!accepts_cholesky_solve("?potrs", uplo, n, nrhs, lda, ldb, info)) return;
    solve_with_cholesky<Blas, T>(netlib::read_argument<Uplo>(uplo), {a, *n, *n, *lda}, {b, *n, *nrhs, *ldb});
  }

  static void posv(const char* uplo, const Int* n, const Int* nrhs, T* a, const Int* lda, T* b, const Int* ldb,
                   Int* info) {
    if (!accepts_cholesky_solve("?posv", uplo, n, nrhs, lda, ldb, info)) return;
    potrf(uplo, n, a, lda, info);
    if (*info == 0) potrs(uplo, n, nrhs, a, lda, b, ldb, info);
  }

  // LAPACK checks none of these.
  static void laswp(const Int* n, T* a, const Int* lda, const Int* first, const Int* last, const Int* pivots,
                    const Int* step) {
    if (*step == 0 || *n <= 0 || *last < *first) return;
    swap_rows<T>({a, *lda, *n, *lda}, {*first - 1, *last}, pivots + (*first - 1), *step);
  }

 private:
  using Blas = Level3<Interface, T>;
  using Cpu = CpuLapack<Interface, T>;

  struct Check {
    int position;
    bool passed;
  };

  static bool holds(const Int* leading, const Int* rows) { return *leading >= std::max<Int>(*rows, 1); }
  static bool is_triangle(const char* uplo) { return netlib::read_argument<Uplo>(uplo) <= Uplo::lower; }

  static bool accepts(netlib::Name routine, Int* info, std::initializer_list<Check> checks) {
    const Check* failed = std::ranges::find(checks, false, &Check::passed);
    *info = failed == checks.end() ? 0 : -failed->position;
    if (failed != checks.end()) Interface::xerbla(named_for<T>(routine).letters.data(), failed->position);
    return failed == checks.end();
  }

  static bool accepts_cholesky_solve(netlib::Name routine, const char* uplo, const Int* n, const Int* nrhs,
                                     const Int* lda, const Int* ldb, Int* info) {
    return accepts(routine, info,
                   {{1, is_triangle(uplo)}, {2, *n >= 0}, {3, *nrhs >= 0}, {5, holds(lda, n)}, {7, holds(ldb, n)}});
  }

  static void lu(bool on_cpu, const Int* m, const Int* n, T* a, const Int* lda, Int* pivots, Int* info) {
    if (on_cpu && Cpu::template call<"?getrf">(m, n, a, lda, pivots, info)) return;
    *info = static_cast<Int>(factor_lu<Blas, T>({a, *m, *n, *lda}, pivots));
  }

  static void after_lu(bool on_cpu, const char* op, const Int* n, const Int* nrhs, T* a, const Int* lda,
                       const Int* pivots, T* b, const Int* ldb, Int* info) {
    if (*n == 0 || *nrhs == 0) return;
    if (on_cpu && Cpu::template call<"?getrs">(op, n, nrhs, a, lda, pivots, b, ldb, info)) return;
    solve_with_lu<Blas, T>(netlib::read_argument<Op>(op), {a, *n, *n, *lda}, pivots, {b, *n, *nrhs, *ldb});
  }
};

}  // namespace ballast::preload

// clang-format off
#define BALLAST_LAPACK_NAME(name, function, T, count) \
  BALLAST_SPELT_SYMBOL(name##_, count, preload::Lapack<BALLAST_INTERFACE, T>::function)

// Defines the routines for the BALLAST_INTERFACE and BALLAST_SPELL of the moment, as netlib/every_name.hpp does.
#define BALLAST_LAPACK_NAMES \
  BALLAST_FOR_ALL(BALLAST_LAPACK_NAME, getrf, 6) BALLAST_FOR_ALL(BALLAST_LAPACK_NAME, getrs, 9) \
  BALLAST_FOR_ALL(BALLAST_LAPACK_NAME, gesv, 8)  BALLAST_FOR_ALL(BALLAST_LAPACK_NAME, laswp, 7) \
  BALLAST_FOR_ALL(BALLAST_LAPACK_NAME, potrf, 5) BALLAST_FOR_ALL(BALLAST_LAPACK_NAME, potrs, 8) \
  BALLAST_FOR_ALL(BALLAST_LAPACK_NAME, posv, 8)
// clang-format on
