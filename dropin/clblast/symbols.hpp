// These macros export an instance of one of CLBlast's C++ templates, and the C function that stands for it.
#pragma once

#include "dropin/clblast/request.hpp"
#include "runtime/api/symbol.hpp"

namespace clblast {

// C passes complex numbers as OpenCL's vectors.
template <class P>
struct InC {
  using Type = P;
  static P read(P value) { return value; }
};

template <class R>
struct InC<std::complex<R>> {
  using Type = std::conditional_t<std::is_same_v<R, float>, cl_float2, cl_double2>;
  static std::complex<R> read(Type value) { return {value.s[0], value.s[1]}; }
};

template <auto function>
struct FromC;

template <class... P, StatusCode (*function)(P...)>
struct FromC<function> {
  static StatusCode call(typename InC<P>::Type... arguments) { return function(InC<P>::read(arguments)...); }
};

}  // namespace clblast

// The last arguments name the template's instance, and `count` is its number of parameters.
#define CLBLAST_C(c_name, count, ...) BALLAST_SYMBOL(CLBlast##c_name, count, FromC<__VA_ARGS__>::call)
#define CLBLAST(c_name, count, ...)           \
  template decltype(__VA_ARGS__) __VA_ARGS__; \
  CLBLAST_C(c_name, count, __VA_ARGS__)

// NOLINTBEGIN(bugprone-macro-parentheses): Name is a template
#define CLBLAST_SD(Name, name, count) CLBLAST(S##name, count, Name<float>) CLBLAST(D##name, count, Name<double>)
#define CLBLAST_CZ(Name, name, count) CLBLAST(C##name, count, Name<Complex64>) CLBLAST(Z##name, count, Name<Complex128>)
#define CLBLAST_REAL(Name, name, count) CLBLAST_SD(Name, name, count) CLBLAST(H##name, count, Name<Half>)
#define CLBLAST_ALL(Name, name, count) CLBLAST_REAL(Name, name, count) CLBLAST_CZ(Name, name, count)
// These routines are complex, but their template takes the type of their real scalars.
#define CLBLAST_BY_REAL(Name, name, count) CLBLAST(C##name, count, Name<float>) CLBLAST(Z##name, count, Name<double>)
// NOLINTEND(bugprone-macro-parentheses)
