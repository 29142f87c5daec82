// Level 3, LU and Cholesky under the names of the OpenBLAS inside PyPI's NumPy and SciPy. Levels 1 and 2 are left to
// it: on host memory no device is faster.
#include <boost/preprocessor/stringize.hpp>
#include <cstdint>

#include "preload/lapack.hpp"
#include "preload/own_library.hpp"

namespace ballast::preload {

using api::Complex128;
using api::Complex64;

template <class Int>
struct Wheel : netlib::Plain {
  using Integer = Int;
  static constexpr bool brings_own_library = true;

  static const OwnLibrary& library() noexcept {
    static const OwnLibrary found(sizeof(Int) == sizeof(std::int64_t) ? "scipy_isamax_64_" : "scipy_isamax_");
    return found;
  }
  static ballast_handle* handle() noexcept { return library().handle(); }
};

// Arguments that the standard forbids are the wheel's to judge: it allows some, and has its own way to refuse the rest.
template <class Interface, class Entry, const char* symbol, class Signature = decltype(api::signature_of(&Entry::call))>
struct Lenient;

template <class Interface, class Entry, const char* symbol, class... P>
struct Lenient<Interface, Entry, symbol, api::List<void, P...>> {
  static void call(P... arguments) {
    if (Entry::attempt(arguments...) == netlib::no_bad_argument) return;
    void* const own = Interface::library().symbol(symbol);
    (own != nullptr ? reinterpret_cast<void (*)(P...)>(own) : Entry::call)(arguments...);
  }
};

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types
// clang-format off
#define BALLAST_LENIENT_NAME(symbol, count, ...) \
  constexpr char BALLAST_SPELL(text_of_##symbol)[] = BOOST_PP_STRINGIZE(BALLAST_SPELL(symbol)); \
  BALLAST_SPELT_SYMBOL(symbol, count, Lenient<BALLAST_INTERFACE, __VA_ARGS__, BALLAST_SPELL(text_of_##symbol)>::call)
#define BALLAST_WHEEL_NAMES(name, function, T, count) \
  BALLAST_LENIENT_NAME(name##_, BOOST_PP_DEC(count), netlib::Fortran<netlib::Routine<BALLAST_INTERFACE, #name, function, T>>) \
  BALLAST_LENIENT_NAME(cblas_##name, count, netlib::Cblas<netlib::Routine<BALLAST_INTERFACE, #name, function, T>>)

// NumPy's: scipy_dgemm_64_, scipy_cblas_dgemm64_.
#define BALLAST_INTERFACE Wheel<std::int64_t>
#define BALLAST_SPELL(name) scipy_##name##64_
BALLAST_LEVEL3_ROUTINES(BALLAST_WHEEL_NAMES)
BALLAST_LAPACK_NAMES
#undef BALLAST_INTERFACE
#undef BALLAST_SPELL

// SciPy's: scipy_dgemm_, scipy_cblas_dgemm.
#define BALLAST_INTERFACE Wheel<std::int32_t>
#define BALLAST_SPELL(name) scipy_##name
BALLAST_LEVEL3_ROUTINES(BALLAST_WHEEL_NAMES)
BALLAST_LAPACK_NAMES
#undef BALLAST_INTERFACE
#undef BALLAST_SPELL
// clang-format on
// NOLINTEND(bugprone-macro-parentheses)

}  // namespace ballast::preload
