// This file defines the routines of the C API. Their types are derived from ballast.hpp, so the compiler checks
// routines.h against it.
#include "runtime/api/routine_list.hpp"
#include "runtime/api/runner.hpp"
#include "runtime/api/samples.hpp"
#include "runtime/api/symbol.hpp"

namespace ballast::api {
namespace {

// Maps a parameter type P to its C type, which is `Host` in ballast_* and `Device` in ballast_cl_*.
template <class P>
struct InC {
  using Host = P;
  using Device = P;
  static P read(P value) { return value; }
};

template <class P>
requires std::is_enum_v<P>
struct InC<P> {
  using Host = std::underlying_type_t<P>;
  using Device = Host;
  static P read(Host value) { return static_cast<P>(value); }
};

template <class R>
struct InC<std::complex<R>> {
  using Host = CComplex<std::complex<R>>;
  using Device = Host;
  static std::complex<R> read(Host value) { return {value.real, value.imag}; }
};

template <class T>
struct InC<Array<T>> {
  using Untyped = std::conditional_t<std::is_const_v<T>, const void*, void*>;
  using Host = std::conditional_t<is_complex_number<T> || is_half(type_of<std::remove_const_t<T>>), Untyped, T*>;
  using Device = ballast_array;
  static Array<T> read(Host elements) { return static_cast<T*>(elements); }
  static Array<T> read(Device array) { return Array<T>(array); }
};

template <const auto& function, class T, class Parameters = ParametersOf<decltype(function), Runner, T>>
struct CRoutine;

template <const auto& function, class T, class... P>
struct CRoutine<function, T, List<P...>> {
  static ballast_status on_host(ballast_handle* handle, typename InC<P>::Host... arguments) {
    return function(Runner{handle, nullptr}, InC<P>::read(arguments)...);
  }
  static ballast_status on_queue(ballast_handle* handle, const ballast_queue* queue,
                                 typename InC<P>::Device... arguments) {
    return function(Runner{handle, queue}, InC<P>::read(arguments)...);
  }

  // Braces make the arguments in order, which a plain call would not.
  struct Made {
    Made(const Runner& on, P... arguments) : status(function(on, arguments...)) {}
    ballast_status status;
  };
  static ballast_status on_sample(const Runner& on, Sampler& sampler) { return Made{on, sampler.next<P>()...}.status; }
};

template <class R>
void real_rotg(R* a, R* b, R* c, R* s) {
  rotg(*a, *b, *c, *s);
}

template <class T>
void complex_rotg(void* a, const void* b, Real<T>* c, void* s) {
  rotg(*static_cast<T*>(a), *static_cast<const T*>(b), *c, *static_cast<T*>(s));
}

template <class R>
void real_rotmg(R* d1, R* d2, R* x1, R y1, R* param) {
  rotmg(*d1, *d2, *x1, y1, std::span<R, 5>(param, 5));
}

template <class T>
Real<T> complex_cabs1(CComplex<T> z) {
  return cabs1(InC<T>::read(z));
}

}  // namespace

#define BALLAST_C_SYMBOLS(name, function, T, count)                                   \
  BALLAST_SYMBOL(ballast_##name, BOOST_PP_INC(count), CRoutine<function, T>::on_host) \
  BALLAST_SYMBOL(ballast_cl_##name, BOOST_PP_INC(BOOST_PP_INC(count)), CRoutine<function, T>::on_queue)

BALLAST_SINGLE_ROUTINES(BALLAST_C_SYMBOLS)
BALLAST_BATCHED_ROUTINES(BALLAST_C_SYMBOLS)
BALLAST_LAPACK_ROUTINES(BALLAST_C_SYMBOLS)

#define BALLAST_SAMPLED(name, function, T, count) {#name, CRoutine<function, T>::on_sample},

std::span<const SampledRoutine> sampled_routines() {
  static constexpr auto routines = std::to_array<SampledRoutine>({BALLAST_SINGLE_ROUTINES(BALLAST_SAMPLED)});
  return routines;
}

BALLAST_SYMBOL(ballast_srotg, 4, real_rotg<float>)
BALLAST_SYMBOL(ballast_drotg, 4, real_rotg<double>)
BALLAST_SYMBOL(ballast_crotg, 4, complex_rotg<Complex64>)
BALLAST_SYMBOL(ballast_zrotg, 4, complex_rotg<Complex128>)
BALLAST_SYMBOL(ballast_srotmg, 5, real_rotmg<float>)
BALLAST_SYMBOL(ballast_drotmg, 5, real_rotmg<double>)
BALLAST_SYMBOL(ballast_scabs1, 1, complex_cabs1<Complex64>)
BALLAST_SYMBOL(ballast_dcabs1, 1, complex_cabs1<Complex128>)

}  // namespace ballast::api
