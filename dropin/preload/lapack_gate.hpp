// These gates wrap LAPACK's Fortran routines for LU and Cholesky. The solvers and drivers need gates too, because
// OpenBLAS's versions call the factorisations and the BLAS internally, not through symbols that can be interposed.
#pragma once

#include "dropin/preload/blas_gate.hpp"

namespace ballast::preload {

// This opaque type stands for an integer of the library's width. Read it with Site::Plan::read.
struct Integer;

template <class T>
struct Lapack {
  using Plan = Site::Plan;
  using In = const Integer*;

  static void getrf(const Plan& plan, In m, In n, T* a, In lda, Integer* pivots, Integer* info);
  static void getrs(const Plan& plan, const char* op, In n, In nrhs, T* a, In lda, Integer* pivots, T* b, In ldb,
                    Integer* info);
  static void gesv(const Plan& plan, In n, In nrhs, T* a, In lda, Integer* pivots, T* b, In ldb, Integer* info);
  static void potrf(const Plan& plan, const char* uplo, In n, T* a, In lda, Integer* info);
  static void potrs(const Plan& plan, const char* uplo, In n, In nrhs, T* a, In lda, T* b, In ldb, Integer* info);
  static void posv(const Plan& plan, const char* uplo, In n, In nrhs, T* a, In lda, T* b, In ldb, Integer* info);
  static void laswp(const Plan& plan, In n, T* a, In lda, In first, In last, Integer* pivots, In step);
};

template <netlib::Name name, auto routine, class Signature = decltype(api::signature_of(routine))>
struct LapackGate;

template <netlib::Name name, auto routine, class... P>
struct LapackGate<name, routine, api::List<void, const Site::Plan&, P...>> {
  static constexpr Label label{name.letters.data(), Convention::fortran, Level::lapack};

  [[gnu::noinline]] static void call(Site& site, P... arguments) {
    const Site::Plan& plan = site.plan(label);
    const auto is_small = [&]<class Given>(Given given) {
      return extent_in<std::conditional_t<std::is_same_v<Given, const Integer*>, Index, Given>>(plan, given) <=
             plan.straight_extent;
    };
    if ((is_small(arguments) && ...)) return call_fortran(plan.own, arguments...);
    routine(plan, arguments...);
  }
};

}  // namespace ballast::preload
