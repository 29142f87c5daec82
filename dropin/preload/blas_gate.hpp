// A gate is a wrapper that is interposed on one routine of a BLAS or LAPACK library. It takes a Site and then the
// routine's parameters. It either gives the call to libballast, or forwards the arguments unchanged to the library. Its
// integers have 64 bits, which works for both widths: Fortran passes them by address, and C passes them in a register
// or stack slot of that size.
#pragma once

#include <algorithm>
#include <type_traits>

#include "dropin/blas/conventions.hpp"
#include "dropin/preload/site.hpp"

namespace ballast::preload {

// Takes the place of a Handle when a gate calls a routine of ballast.hpp. Each function returns whether Ballast
// computed the call, rather than the library's routine `own`.
struct Server {
  const Site::Plan& plan;
  OwnCall own;
  bool has_layout = false;

  bool run(const Call& call) const;
  bool skip(Type type) const;
  bool reject(const char* routine, const detail::BadArgument& bad) const;
};

template <Convention convention, class P, class Plain = typename netlib::OnHost<P>::Parameter>
using Passed = std::conditional_t<convention == Convention::fortran, netlib::InFortran<Index, Plain>,
                                  netlib::InCblas<Index, Plain>>;

template <class P, class Given>
P read_parameter(const Site::Plan& plan, Given given) {
  if constexpr (std::is_same_v<P, Index>) {
    return plan.read(given);
  } else {
    return P(netlib::read_argument<typename netlib::OnHost<P>::Parameter>(given));
  }
}

template <class P, class Given>
Index extent_in(const Site::Plan& plan, Given given) {
  if constexpr (std::is_same_v<P, Index>) {
    return std::max<Index>(plan.read(given), 0);
  } else {
    return 0;
  }
}

template <class Returned, Convention convention, class... Arguments>
Returned call_routine(void* routine, Arguments... arguments) {
  if constexpr (convention == Convention::fortran) {
    return call_fortran<Returned>(routine, arguments...);
  } else {
    return reinterpret_cast<Returned (*)(Arguments...)>(routine)(arguments...);
  }
}

template <const auto& function, class T>
using Declared = api::ParametersOf<decltype(function), Server, T>;

// This is the gate for a routine that returns nothing. Its Fortran form has no layout parameter.
template <Convention convention, Level level, netlib::Name name, const auto& function, class T,
          class Parameters =
              std::conditional_t<convention == Convention::fortran,
                                 boost::mp11::mp_remove<Declared<function, T>, Layout>, Declared<function, T>>>
struct RoutineGate;

template <Convention convention, Level level, netlib::Name name, const auto& function, class T, class... P>
struct RoutineGate<convention, level, name, function, T, api::List<P...>> {
  static constexpr Label label{name.letters.data(), convention, level};

  [[gnu::noinline]] static void call(Site& site, Passed<convention, P>... arguments) {
    constexpr bool has_layout = netlib::starts_with_layout<Declared<function, T>>;
    const Site::Plan& plan = site.plan(label);
    auto own = [&] { call_routine<void, convention>(plan.own, arguments...); };
    if (((extent_in<P>(plan, arguments) <= plan.straight_extent) && ...)) return own();
    const Server server{plan, OwnCall::of(own), has_layout};
    if constexpr (has_layout && convention == Convention::fortran) {
      function(server, Layout::column_major, read_parameter<P>(plan, arguments)...);
    } else {
      function(server, read_parameter<P>(plan, arguments)...);
    }
  }
};

// Runs a reduction, on Ballast or on the library, and returns its result. BLAS returns that result, whereas ballast.hpp
// writes it through the last parameter. `compute` takes a Server and a pointer to the result, which starts as `value`.
// `convert` turns that result into the return value.
template <class Returned, Convention convention, class Value>
Returned evaluate(const Site::Plan& plan, Value value, const auto& compute, const auto& convert, auto... arguments) {
  Returned returned{};
  auto own = [&] { returned = call_routine<Returned, convention>(plan.own, arguments...); };
  if (plan.straight_extent >= 0) {
    own();
  } else if (compute(Server{plan, OwnCall::of(own)}, &value)) {
    returned = convert(value);
  }
  return returned;
}

template <Convention convention, netlib::Name name, const auto& function, class T,
          class Parameters = Declared<function, T>>
struct FunctionGate;

// This is the gate for the norms and the index searches.
template <Convention convention, netlib::Name name, const auto& function, class T, class Vector, class Value>
struct FunctionGate<convention, name, function, T, api::List<Index, Vector, Index, Array<Value>>> {
  using Count = Passed<convention, Index>;
  static constexpr Label label{name.letters.data(), convention, Level::vectors};

  [[gnu::noinline]] static Value call(Site& site, Count n, T* x, Count incx) {
    const Site::Plan& plan = site.plan(label);
    const auto compute = [&](const Server& server, Value* result) {
      return function(server, plan.read(n), Vector(x), plan.read(incx), Array<Value>(result));
    };
    const auto convert = [&](Value value) -> Value {
      if (!std::is_integral_v<Value> || convention == Convention::cblas) return value;
      // Fortran counts from 1, and leaves 0 for an empty vector.
      return plan.read(n) > 0 && plan.read(incx) > 0 ? value + 1 : 0;
    };
    return evaluate<Value, convention>(plan, Value{}, compute, convert, n, x, incx);
  }
};

// This is the gate for the dot products.
template <Convention convention, netlib::Name name, const auto& function, class T, class Vector, class Value>
struct FunctionGate<convention, name, function, T, api::List<Index, Vector, Index, Vector, Index, Array<Value>>> {
  using Count = Passed<convention, Index>;
  static constexpr Label label{name.letters.data(), convention, Level::vectors};

  static auto product(const Site::Plan& plan, Count n, T* x, Count incx, T* y, Count incy) {
    return [=, &plan](const Server& server, Value* result) {
      return function(server, plan.read(n), Vector(x), plan.read(incx), Vector(y), plan.read(incy),
                      Array<Value>(result));
    };
  }

  [[gnu::noinline]] static Value call(Site& site, Count n, T* x, Count incx, T* y, Count incy) {
    const Site::Plan& plan = site.plan(label);
    return evaluate<Value, convention>(plan, Value{}, product(plan, n, x, incx, y, incy), std::identity(), n, x, incx,
                                       y, incy);
  }

  struct Adding {
    static constexpr Label label = FunctionGate::label;

    [[gnu::noinline]] static Value call(Site& site, Count n, Passed<convention, Value> start, T* x, Count incx, T* y,
                                        Count incy) {
      const Site::Plan& plan = site.plan(label);
      return evaluate<Value, convention>(plan, netlib::read_argument<Value>(start), product(plan, n, x, incx, y, incy),
                                         std::identity(), n, start, x, incx, y, incy);
    }
  };

  // A library that returns a complex result through a hidden first argument takes one more, which `spare` forwards.
  struct Complex {
    using Returned = api::CComplex<Value>;
    static constexpr Label label = FunctionGate::label;

    [[gnu::noinline]] static Returned call(Site& site, Count n, T* x, Count incx, T* y, Count incy, const void* spare) {
      const Site::Plan& plan = site.plan(label);
      const auto convert = [](Value value) { return Returned{value.real(), value.imag()}; };
      return evaluate<Returned, convention>(plan, Value{}, product(plan, n, x, incx, y, incy), convert, n, x, incx, y,
                                            incy, spare);
    }
  };
};

}  // namespace ballast::preload
