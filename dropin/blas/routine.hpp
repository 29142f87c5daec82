// Routine implements one BLAS routine in one precision, for both its Fortran and its CBLAS symbol.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "dropin/blas/direct_call.hpp"
#include "dropin/blas/kept_shortcut.hpp"
#include "dropin/blas/library.hpp"
#include "runtime/api/symbol.hpp"

namespace ballast::netlib {

// Holds a routine's name so that it can be a template argument.
struct Name {
  template <std::size_t length>
  constexpr Name(const char (&given)[length]) {
    std::copy_n(given, length, letters.begin());
  }
  std::array<char, 20> letters{};
};

inline constexpr int no_bad_argument = -1;

struct Verdict {
  int bad_position = no_bad_argument;
  bool has_work = false;
  double elements = 0;
  double level3_flops = 0;  // This is an upper bound, or 0 for a memory-bound call.
};

// Takes the place of a Handle, to check a call and size its work without running it. Once it is inlined, the compiler
// builds no descriptor.
struct Probe {
  static constexpr Verdict run(const Call& call) {
    const auto area = [](const View& view) { return static_cast<double>(view.rows) * static_cast<double>(view.cols); };
    Verdict verdict{.has_work = true, .elements = area(call.a) + area(call.c)};
    if (std::min({call.c.rows, call.c.cols, call.a.cols}) <= 1) return verdict;
    const double per_term = (is_complex(call.c.type) ? 8 : 2) * (call.operation == Operation::mul2 ? 2 : 1);
    verdict.level3_flops = per_term * area(call.c) * static_cast<double>(call.a.cols);
    return verdict;
  }
  static constexpr Verdict skip(Type /*type*/) { return {}; }
  static constexpr Verdict reject(const char* /*routine*/, const detail::BadArgument& bad) {
    return {.bad_position = bad.parameter.position};
  }
};

template <class P>
struct OnHost {
  using Parameter = P;
};
template <class T>
struct OnHost<Array<T>> {
  using Parameter = T*;
};

template <class Names, Name symbol, const auto& function, class T,
          class Declared = api::ParametersOf<decltype(function), Probe, T>>
struct Routine;

template <class Names, Name symbol, const auto& function, class T, class... P>
struct Routine<Names, symbol, function, T, api::List<P...>> {
  using Interface = Names;
  using Integer = typename Interface::Integer;
  using Element = T;
  using Function = std::remove_cvref_t<decltype(function)>;
  using Parameters = api::List<typename OnHost<P>::Parameter...>;
  static constexpr const char* name = symbol.letters.data();

  // Runs the routine. Returns the position of a bad argument as Fortran counts it, or no_bad_argument.
  [[gnu::flatten, gnu::noinline]] static int call(typename OnHost<P>::Parameter... arguments) {
    const Verdict verdict = function(Probe{}, P(arguments)...);
    if (!verdict.has_work) return verdict.bad_position;

    if constexpr (has_fortran_form<Function>) {
      static constinit KeptShortcut kept;
      const Shortcut shortcut = kept.get([] { return find_shortcut<Interface>(name); });
      const bool stays_on_cpu = shortcut.function != nullptr && verdict.level3_flops < shortcut.flop_limit &&
                                verdict.elements < shortcut.element_limit;
      if (stays_on_cpu && call_directly<T>(function, FortranFunction<Interface, T>(shortcut.function), arguments...)) {
        shortcut.calls->add();
        return no_bad_argument;
      }
    }
    through_libballast(arguments...);
    return no_bad_argument;
  }

  // Works like `call` for a product, but conjugates the second factor.
  [[gnu::cold]] static int call_conjugating(typename OnHost<P>::Parameter... arguments) {
    const Verdict verdict = function(Probe{}, P(arguments)...);
    if (verdict.has_work) function(Conjugating{{Interface::handle(), name}}, P(arguments)...);
    return verdict.bad_position;
  }

 private:
  struct Conjugating : Library {
    void run(Call call) const noexcept {
      call.b = call.b.conjugated();
      Library::run(call);
    }
  };

  [[gnu::cold, gnu::noinline]] static void through_libballast(typename OnHost<P>::Parameter... arguments) {
    function(Library{Interface::handle(), name}, P(arguments)...);
  }
};

}  // namespace ballast::netlib
