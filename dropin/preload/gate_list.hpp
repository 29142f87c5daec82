// These macros list every gate as BALLAST_GATE(name in the plain spelling, number of parameters, gate type). The file
// that includes this one defines BALLAST_GATE.
#pragma once

#include "dropin/preload/blas_gate.hpp"
#include "dropin/preload/lapack_gate.hpp"
#include "runtime/api/routine_list.hpp"

namespace ballast::preload {

using api::Complex128;
using api::Complex64;
using api::real_scal;

inline constexpr detail::Gemmtr gemmt;  // This is the older name of gemmtr.

}  // namespace ballast::preload

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types
#define BALLAST_BOTH_GATES(name, function, T, level, fortran_count, count) \
  BALLAST_GATE(name##_, fortran_count, RoutineGate<Convention::fortran, Level::level, #name, function, T>) \
  BALLAST_GATE(cblas_##name, count, RoutineGate<Convention::cblas, Level::level, #name, function, T>)
#define BALLAST_LEVEL1_GATE(name, function, T, count) BALLAST_BOTH_GATES(name, function, T, vectors, count, count)
#define BALLAST_LEVEL2_GATE(name, function, T, count) \
  BALLAST_BOTH_GATES(name, function, T, vectors, BOOST_PP_DEC(count), count)
#define BALLAST_LEVEL3_GATE(name, function, T, count) \
  BALLAST_BOTH_GATES(name, function, T, matrices, BOOST_PP_DEC(count), count)

#define BALLAST_FUNCTION_GATE(name, function, T, count) \
  BALLAST_GATE(name##_, BOOST_PP_DEC(count), FunctionGate<Convention::fortran, #name, function, T>) \
  BALLAST_GATE(cblas_##name, BOOST_PP_DEC(count), FunctionGate<Convention::cblas, #name, function, T>)
#define BALLAST_ADDING_DOT_GATE(name, function, T, count) \
  BALLAST_GATE(name##_, count, FunctionGate<Convention::fortran, #name, function, T>::Adding) \
  BALLAST_GATE(cblas_##name, count, FunctionGate<Convention::cblas, #name, function, T>::Adding)
#define BALLAST_COMPLEX_DOT_GATE(name, function, T, count) \
  BALLAST_GATE(name##_, count, FunctionGate<Convention::fortran, #name, function, T>::Complex) \
  BALLAST_GATE(cblas_##name##_sub, count, RoutineGate<Convention::cblas, Level::vectors, #name "_sub", function, T>)

#define BALLAST_LAPACK_GATE(name, function, T, count) \
  BALLAST_GATE(name##_, count, LapackGate<#name, &Lapack<T>::function>)
#define BALLAST_HALVING_GATE(name, function, T, count) \
  BALLAST_GATE(name##_, count, LapackGate<#name, &Lapack<T>::function, &ByHalves<T>::function>)
#define BALLAST_LASWP_GATE(name, function, T, count) BALLAST_GATE(name##_, count, LaswpGate<#name, T>)
// The complex twin of a routine may have another name, and more parameters for a real workspace.
#define BALLAST_TWIN_GATES(real, count, complex, function, complex_count) BALLAST_FOR_SD(BALLAST_LAPACK_GATE, real, count) \
  BALLAST_LAPACK_GATE(c##complex, function, Complex64, complex_count) \
  BALLAST_LAPACK_GATE(z##complex, function, Complex128, complex_count)
// NOLINTEND(bugprone-macro-parentheses)

#define BALLAST_VECTOR_GATES \
  BALLAST_VECTOR_ROUTINES(BALLAST_LEVEL1_GATE) BALLAST_LEVEL2_ROUTINES(BALLAST_LEVEL2_GATE) \
  BALLAST_REAL_DOTS(BALLAST_FUNCTION_GATE) BALLAST_NORMS(BALLAST_FUNCTION_GATE) BALLAST_INDICES(BALLAST_FUNCTION_GATE) \
  BALLAST_ADDING_DOTS(BALLAST_ADDING_DOT_GATE) BALLAST_COMPLEX_DOTS(BALLAST_COMPLEX_DOT_GATE)
#define BALLAST_MATRIX_GATES BALLAST_LEVEL3_ROUTINES(BALLAST_LEVEL3_GATE)
#define BALLAST_GEMMT_GATES BALLAST_FOR_ALL(BALLAST_LEVEL3_GATE, gemmt, 14)
#define BALLAST_LAPACK_GATES \
  BALLAST_FOR_ALL(BALLAST_HALVING_GATE, getrf, 6) BALLAST_FOR_ALL(BALLAST_HALVING_GATE, getrs, 9) \
  BALLAST_FOR_ALL(BALLAST_HALVING_GATE, gesv, 8)  BALLAST_FOR_ALL(BALLAST_HALVING_GATE, potrf, 5) \
  BALLAST_FOR_ALL(BALLAST_HALVING_GATE, potrs, 8) BALLAST_FOR_ALL(BALLAST_HALVING_GATE, posv, 8) \
  BALLAST_FOR_ALL(BALLAST_LAPACK_GATE, getri, 7)  BALLAST_FOR_ALL(BALLAST_LAPACK_GATE, gecon, 9) \
  BALLAST_FOR_ALL(BALLAST_LAPACK_GATE, potri, 5)  BALLAST_FOR_ALL(BALLAST_LAPACK_GATE, pocon, 9) \
  BALLAST_FOR_ALL(BALLAST_LAPACK_GATE, trtrs, 10) BALLAST_FOR_ALL(BALLAST_LAPACK_GATE, trtri, 6) \
  BALLAST_FOR_ALL(BALLAST_LAPACK_GATE, geqrf, 8)  BALLAST_FOR_ALL(BALLAST_LAPACK_GATE, gels, 11) \
  BALLAST_TWIN_GATES(orgqr, 9, ungqr, orgqr, 9)   BALLAST_TWIN_GATES(ormqr, 13, unmqr, ormqr, 13) \
  BALLAST_TWIN_GATES(syev, 9, heev, heev, 10)     BALLAST_TWIN_GATES(syevd, 11, heevd, heevd, 13) \
  BALLAST_TWIN_GATES(sygv, 12, hegv, hegv, 13)    BALLAST_TWIN_GATES(sygvd, 14, hegvd, hegvd, 16) \
  BALLAST_TWIN_GATES(syevr, 21, heevr, heevr, 23) BALLAST_TWIN_GATES(gelsd, 14, gelsd, complex_gelsd, 15) \
  BALLAST_TWIN_GATES(gesvd, 14, gesvd, complex_gesvd, 15) BALLAST_TWIN_GATES(gesdd, 14, gesdd, complex_gesdd, 15)
// laswp is exported, but is not patched into loaded libraries, because their own version is just as good.
#define BALLAST_LASWP_GATES BALLAST_FOR_ALL(BALLAST_LASWP_GATE, laswp, 7)
// clang-format on

namespace ballast::preload {

// Binds a gate to its site in `Sites`, which gives a function with exactly the routine's own parameters.
template <class Gate, class Sites, class Signature = decltype(api::signature_of(&Gate::call))>
struct Entrance;

template <class Gate, class Sites, class Returned, class... P>
struct Entrance<Gate, Sites, api::List<Returned, Site&, P...>> {
  static Returned call(P... arguments) { return Gate::call(Sites::template site<Gate>, arguments...); }
};

// Holds the sites of the symbols that Ballast exports in one spelling.
template <const Spelling& spelling>
struct Exported {
  static inline constinit OwnLibrary blas{spelling, "isamax"}, lapack{spelling, "dgetrf"};

  template <class Gate>
  static inline constinit Site site{Gate::label.level == Level::lapack ? lapack : blas};
};

}  // namespace ballast::preload
