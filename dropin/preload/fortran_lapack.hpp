// These functions have the parameters of LAPACK's Fortran routines, and describe the call to a LapackVisit. The length
// that each workspace needs is the least that LAPACK accepts, or for the SVD a little less.
#pragma once

#include "dropin/blas/conventions.hpp"
#include "dropin/preload/lapack_visit.hpp"

namespace ballast::preload {

template <class T>
struct Lapack {
  using Visit = LapackVisit;
  using R = Real<T>;
  using In = const Integer*;
  using Out = Integer*;
  using Letter = const char*;
  using Length = const WorkLength*;

  static void getrf(Visit& v, In m, In n, T* a, In lda, Out pivots, Out) {
    ballast::getrf(v, layout, v[m], v[n], a, v[lda], v.pivots(pivots), v.info());
  }
  static void getrs(Visit& v, Letter op, In n, In nrhs, T* a, In lda, Out pivots, T* b, In ldb, Out) {
    ballast::getrs(v, layout, read<Op>(op), v[n], v[nrhs], a, v[lda], v.pivots(pivots), b, v[ldb]);
  }
  static void gesv(Visit& v, In n, In nrhs, T* a, In lda, Out pivots, T* b, In ldb, Out) {
    ballast::gesv(v, layout, v[n], v[nrhs], a, v[lda], v.pivots(pivots), b, v[ldb], v.info());
  }
  static void getri(Visit& v, In n, T* a, In lda, Out pivots, T* work, Length lwork, Out) {
    v.needs(6, work, lwork, v[n]);
    ballast::getri(v, layout, v[n], a, v[lda], v.pivots(pivots), v.info());
  }
  static void gecon(Visit& v, Letter norm, In n, T* a, In lda, const R* anorm, R* rcond, T*, void*, Out) {
    const Norm which = *norm == '1' ? Norm::one : pick(norm, "OI", Norm::one);
    // LAPACK's own latdf makes this call on tiny blocks, and then takes a null vector from the workspace.
    if (which == Norm::infinity && v[n] <= 8 && *anorm == 1) v.leaves_result_in_workspace();
    ballast::gecon(v, layout, which, v[n], a, v[lda], *anorm, rcond);
  }

  static void potrf(Visit& v, Letter uplo, In n, T* a, In lda, Out) {
    ballast::potrf(v, layout, read<Uplo>(uplo), v[n], a, v[lda], v.info());
  }
  static void potrs(Visit& v, Letter uplo, In n, In nrhs, T* a, In lda, T* b, In ldb, Out) {
    ballast::potrs(v, layout, read<Uplo>(uplo), v[n], v[nrhs], a, v[lda], b, v[ldb]);
  }
  static void posv(Visit& v, Letter uplo, In n, In nrhs, T* a, In lda, T* b, In ldb, Out) {
    ballast::posv(v, layout, read<Uplo>(uplo), v[n], v[nrhs], a, v[lda], b, v[ldb], v.info());
  }
  static void potri(Visit& v, Letter uplo, In n, T* a, In lda, Out) {
    ballast::potri(v, layout, read<Uplo>(uplo), v[n], a, v[lda], v.info());
  }
  static void pocon(Visit& v, Letter uplo, In n, T* a, In lda, const R* anorm, R* rcond, T*, void*, Out) {
    ballast::pocon(v, layout, read<Uplo>(uplo), v[n], a, v[lda], *anorm, rcond);
  }

  static void trtrs(Visit& v, Letter uplo, Letter op, Letter diag, In n, In nrhs, T* a, In lda, T* b, In ldb, Out) {
    ballast::trtrs(v, layout, read<Uplo>(uplo), read<Op>(op), read<Diag>(diag), v[n], v[nrhs], a, v[lda], b, v[ldb],
                   v.info());
  }
  static void trtri(Visit& v, Letter uplo, Letter diag, In n, T* a, In lda, Out) {
    ballast::trtri(v, layout, read<Uplo>(uplo), read<Diag>(diag), v[n], a, v[lda], v.info());
  }

  static void geqrf(Visit& v, In m, In n, T* a, In lda, T* tau, T* work, Length lwork, Out) {
    v.needs(7, work, lwork, v[n]);
    ballast::geqrf(v, layout, v[m], v[n], a, v[lda], tau);
  }
  static void orgqr(Visit& v, In m, In n, In k, T* a, In lda, T* tau, T* work, Length lwork, Out) {
    v.needs(8, work, lwork, v[n]);
    ballast::orgqr(v, layout, v[m], v[n], v[k], a, v[lda], tau);
  }
  static void ormqr(Visit& v, Letter side, Letter op, In m, In n, In k, T* a, In lda, T* tau, T* c, In ldc, T* work,
                    Length lwork, Out) {
    v.needs(12, work, lwork, read<Side>(side) == Side::left ? v[n] : v[m]);
    v.require(2, complex || read<Op>(op) != Op::conjugate_transpose);
    ballast::ormqr(v, layout, read<Side>(side), read<Op>(op), v[m], v[n], v[k], a, v[lda], tau, c, v[ldc]);
  }
  static void gels(Visit& v, Letter op, In m, In n, In nrhs, T* a, In lda, T* b, In ldb, T* work, Length lwork, Out) {
    const Index least = std::min(v[m], v[n]);
    v.needs(10, work, lwork, least + std::max(least, v[nrhs]));
    v.require(1, complex || read<Op>(op) != Op::conjugate_transpose);
    ballast::gels(v, layout, read<Op>(op), v[m], v[n], v[nrhs], a, v[lda], b, v[ldb], v.info());
  }
  static void gelsd(Visit& v, In m, In n, In nrhs, T* a, In lda, T* b, In ldb, R* s, const R* rcond, Out rank, T* work,
                    Length lwork, Out iwork, Out) {
    v.needs(12, work, lwork, std::min(v[m], v[n]) * (2 + v[nrhs]));
    v.needs_unmeasured(iwork);
    ballast::gelsd(v, layout, v[m], v[n], v[nrhs], a, v[lda], b, v[ldb], s, *rcond, v.count(rank), v.info());
  }
  static void complex_gelsd(Visit& v, In m, In n, In nrhs, T* a, In lda, T* b, In ldb, R* s, const R* rcond, Out rank,
                            T* work, Length lwork, R* rwork, Out iwork, Out info) {
    v.needs_unmeasured(rwork);
    gelsd(v, m, n, nrhs, a, lda, b, ldb, s, rcond, rank, work, lwork, iwork, info);
  }

  static void syev(Visit& v, Letter job, Letter uplo, In n, T* a, In lda, R* w, T* work, Length lwork, Out) {
    v.needs(8, work, lwork, (complex ? 2 : 3) * v[n] - 1);
    ballast::syev(v, layout, vectors(job), read<Uplo>(uplo), v[n], a, v[lda], w, v.info());
  }
  static void heev(Visit& v, Letter job, Letter uplo, In n, T* a, In lda, R* w, T* work, Length lwork, R*, Out info) {
    syev(v, job, uplo, n, a, lda, w, work, lwork, info);
  }
  static void syevd(Visit& v, Letter job, Letter uplo, In n, T* a, In lda, R* w, T* work, Length lwork, Out iwork,
                    Length liwork, Out info) {
    heevd(v, job, uplo, n, a, lda, w, work, lwork, nullptr, nullptr, iwork, liwork, info);
  }
  static void heevd(Visit& v, Letter job, Letter uplo, In n, T* a, In lda, R* w, T* work, Length lwork, R* rwork,
                    Length lrwork, Out iwork, Length liwork, Out) {
    needs_to_divide(v, 8, job, v[n], work, lwork, rwork, lrwork, iwork, liwork);
    ballast::syevd(v, layout, vectors(job), read<Uplo>(uplo), v[n], a, v[lda], w, v.info());
  }
  static void syevr(Visit& v, Letter job, Letter range, Letter uplo, In n, T* a, In lda, const R* vl, const R* vu,
                    const Unsized* il, const Unsized* iu, const R* abstol, Out m, R* w, T* z, In ldz, Out isuppz,
                    T* work, Length lwork, Out iwork, Length liwork, Out info) {
    heevr(v, job, range, uplo, n, a, lda, vl, vu, il, iu, abstol, m, w, z, ldz, isuppz, work, lwork, nullptr, nullptr,
          iwork, liwork, info);
  }
  static void heevr(Visit& v, Letter job, Letter range, Letter uplo, In n, T* a, In lda, const R* vl, const R* vu,
                    const Unsized* il, const Unsized* iu, const R*, Out m, R* w, T* z, In ldz, Out isuppz, T* work,
                    Length lwork, R* rwork, Length lrwork, Out iwork, Length liwork, Out) {
    v.needs(18, work, lwork, (complex ? 2 : 26) * v[n]);
    if (complex) v.needs(20, rwork, lrwork, 24 * v[n]);
    v.needs(complex ? 22 : 20, iwork, liwork, 10 * v[n]);
    v.sets_support(isuppz);
    const Selection selection = pick(range, "AVI", Selection::all);
    const bool by_value = selection == Selection::in_interval, by_index = selection == Selection::by_index;
    ballast::syevr(v, layout, vectors(job), selection, read<Uplo>(uplo), v[n], a, v[lda], by_value ? *vl : 0,
                   by_value ? *vu : 0, by_index ? v[il] : 0, by_index ? v[iu] : 0, v.count(m), w, z, v[ldz], v.info());
  }
  static void sygv(Visit& v, In itype, Letter job, Letter uplo, In n, T* a, In lda, T* b, In ldb, R* w, T* work,
                   Length lwork, Out) {
    v.needs(11, work, lwork, (complex ? 2 : 3) * v[n] - 1);
    ballast::sygv(v, layout, v[itype], vectors(job), read<Uplo>(uplo), v[n], a, v[lda], b, v[ldb], w, v.info());
  }
  static void hegv(Visit& v, In itype, Letter job, Letter uplo, In n, T* a, In lda, T* b, In ldb, R* w, T* work,
                   Length lwork, R*, Out info) {
    sygv(v, itype, job, uplo, n, a, lda, b, ldb, w, work, lwork, info);
  }
  static void sygvd(Visit& v, In itype, Letter job, Letter uplo, In n, T* a, In lda, T* b, In ldb, R* w, T* work,
                    Length lwork, Out iwork, Length liwork, Out info) {
    hegvd(v, itype, job, uplo, n, a, lda, b, ldb, w, work, lwork, nullptr, nullptr, iwork, liwork, info);
  }
  static void hegvd(Visit& v, In itype, Letter job, Letter uplo, In n, T* a, In lda, T* b, In ldb, R* w, T* work,
                    Length lwork, R* rwork, Length lrwork, Out iwork, Length liwork, Out) {
    needs_to_divide(v, 11, job, v[n], work, lwork, rwork, lrwork, iwork, liwork);
    ballast::sygvd(v, layout, v[itype], vectors(job), read<Uplo>(uplo), v[n], a, v[lda], b, v[ldb], w, v.info());
  }

  // The letter O puts the thin vectors in the place of A.
  static void gesvd(Visit& v, Letter job_u, Letter job_vt, In m, In n, T* a, In lda, R* s, T* u, In ldu, T* vt, In ldvt,
                    T* work, Length lwork, Out) {
    const bool u_in_a = overwrites(job_u), vt_in_a = overwrites(job_vt);
    v.needs(13, work, lwork, 3 * std::min(v[m], v[n]));
    v.require(2, !u_in_a || !vt_in_a);
    v.require(9, v[ldu] >= 1);
    v.require(11, v[ldvt] >= 1);
    ballast::gesvd(v, layout, singular_vectors(job_u), singular_vectors(job_vt), v[m], v[n], a, v[lda], s,
                   u_in_a ? a : u, v[u_in_a ? lda : ldu], vt_in_a ? a : vt, v[vt_in_a ? lda : ldvt], v.info());
  }
  static void complex_gesvd(Visit& v, Letter job_u, Letter job_vt, In m, In n, T* a, In lda, R* s, T* u, In ldu, T* vt,
                            In ldvt, T* work, Length lwork, R*, Out info) {
    gesvd(v, job_u, job_vt, m, n, a, lda, s, u, ldu, vt, ldvt, work, lwork, info);
  }
  static void gesdd(Visit& v, Letter job, In m, In n, T* a, In lda, R* s, T* u, In ldu, T* vt, In ldvt, T* work,
                    Length lwork, Out, Out) {
    const bool u_in_a = overwrites(job) && v[m] >= v[n], vt_in_a = overwrites(job) && v[m] < v[n];
    v.needs(12, work, lwork, 3 * std::min(v[m], v[n]));
    v.require(8, v[ldu] >= 1);
    v.require(10, v[ldvt] >= 1);
    ballast::gesdd(v, layout, singular_vectors(job), v[m], v[n], a, v[lda], s, u_in_a ? a : u, v[u_in_a ? lda : ldu],
                   vt_in_a ? a : vt, v[vt_in_a ? lda : ldvt], v.info());
  }
  static void complex_gesdd(Visit& v, Letter job, In m, In n, T* a, In lda, R* s, T* u, In ldu, T* vt, In ldvt, T* work,
                            Length lwork, R*, Out iwork, Out info) {
    gesdd(v, job, m, n, a, lda, s, u, ldu, vt, ldvt, work, lwork, iwork, info);
  }

 private:
  static constexpr Layout layout = Layout::column_major;
  static constexpr bool complex = is_complex(type_of<T>);

  template <class Enum>
  static Enum read(Letter letter) {
    return netlib::read_argument<Enum>(letter);
  }
  // An unknown letter gives the value past the last, which the routine rejects.
  template <class Enum>
  static Enum pick(Letter letter, std::string_view letters, Enum first) {
    return static_cast<Enum>(static_cast<std::size_t>(first) +
                             std::min(letters.find(netlib::upper_case(*letter)), letters.size()));
  }
  static Vectors vectors(Letter job) { return pick(job, "NVV", Vectors::none); }
  static bool overwrites(Letter job) { return netlib::upper_case(*job) == 'O'; }
  static Vectors singular_vectors(Letter job) {
    return overwrites(job) ? Vectors::thin : pick(job, "NSA", Vectors::none);
  }

  // Declares the workspaces of divide and conquer.
  static void needs_to_divide(Visit& v, int position, Letter job, Index n, T* work, Length lwork, R* rwork,
                              Length lrwork, Out iwork, Length liwork) {
    const auto least = [&](Index with_vectors, Index without) {
      return n <= 1 ? 1 : vectors(job) == Vectors::none ? without : with_vectors;
    };
    v.needs(position, work, lwork, complex ? least(2 * n + n * n, n + 1) : least(1 + 6 * n + 2 * n * n, 2 * n + 1));
    if (complex) v.needs(position + 2, rwork, lrwork, least(1 + 5 * n + 2 * n * n, n));
    v.needs(position + (complex ? 4 : 2), iwork, liwork, least(3 + 5 * n, 1));
  }
};

}  // namespace ballast::preload
