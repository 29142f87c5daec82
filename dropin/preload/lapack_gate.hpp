// These gates wrap LAPACK's Fortran routines. Drivers such as gesv need their own, because OpenBLAS's versions call the
// factorisations and the BLAS internally, not through symbols that can be interposed.
#pragma once

#include <tuple>

#include "dropin/preload/blas_gate.hpp"
#include "dropin/preload/by_halves.hpp"
#include "dropin/preload/fortran_lapack.hpp"

namespace ballast::preload {

template <class... P>
bool is_small(const Site::Plan& plan, P... arguments) {
  using In = const Integer*;
  return ((extent_in<std::conditional_t<std::is_same_v<P, In>, Index, P>>(plan, arguments) <= plan.straight_extent) &&
          ...);
}

// `describe` is a function of Lapack, and `by_halves` is its twin in ByHalves, if it has one.
template <netlib::Name name, auto describe, auto by_halves = nullptr,
          class Signature = decltype(api::signature_of(describe))>
struct LapackGate;

template <netlib::Name name, auto describe, auto by_halves, class... P>
struct LapackGate<name, describe, by_halves, api::List<void, LapackVisit&, P...>> {
  static constexpr Label label{name.letters.data(), Convention::fortran, Level::lapack};

  [[gnu::noinline]] static void call(Site& site, P... arguments) {
    const Site::Plan& plan = site.plan(label);
    if (is_small(plan, arguments...)) return call_fortran(plan.own, arguments...);
    auto forward = [&](void* routine, bool as_query) { call_fortran(routine, passed(arguments, as_query)...); };
    const auto call_forward = [](void* bound, void* routine, bool as_query) {
      (*static_cast<decltype(forward)*>(bound))(routine, as_query);
    };
    // `info` is always the last parameter.
    LapackVisit visit(plan, {&forward, call_forward}, std::get<sizeof...(P) - 1>(std::tie(arguments...)));
    describe(visit, arguments...);
    if (visit.settle()) return;
    if constexpr (std::is_null_pointer_v<decltype(by_halves)>) {
      visit.stay_on_cpu();
    } else {
      by_halves(visit, arguments...);
    }
  }

 private:
  static auto passed(auto given, bool /*as_query*/) { return given; }
  static const void* passed(const WorkLength* length, bool as_query) {
    static constexpr Index query = -1;  // This reads as -1 in either width.
    return as_query ? static_cast<const void*>(&query) : length;
  }
};

template <netlib::Name name, class T>
struct LaswpGate {
  using In = const Integer*;
  static constexpr Label label{name.letters.data(), Convention::fortran, Level::lapack};

  static void call(Site& site, In n, T* a, In lda, In first, In last, Integer* pivots, In step) {
    ByHalves<T>::laswp(site.plan(label), n, a, lda, first, last, pivots, step);
  }
};

}  // namespace ballast::preload
