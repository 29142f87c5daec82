// These helpers export an instance of a function template as a C symbol, without spelling out its parameters.
#pragma once

#include <boost/mp11/algorithm.hpp>
#include <boost/preprocessor/arithmetic/dec.hpp>
#include <boost/preprocessor/arithmetic/inc.hpp>
#include <boost/preprocessor/repetition/enum.hpp>
#include <boost/preprocessor/repetition/enum_params.hpp>
#include <complex>
#include <type_traits>

#include "ballast/ballast.hpp"

namespace ballast::api {

template <class... Types>
using List = boost::mp11::mp_list<Types...>;

template <class Returned, class... Parameters>
List<Returned, Parameters...> signature_of(Returned (*)(Parameters...));

template <class Returned, class Owner, class On, class... Parameters>
List<Parameters...> parameters_after_runner(Returned (Owner::*)(const On&, Parameters...) const);

// Lists the parameter types of a routine in ballast.hpp, for the element type T and the runner `On`.
template <class Function, class On, class T>
using ParametersOf =
    decltype(parameters_after_runner(&std::remove_cvref_t<Function>::template operator()<On, Array<T>>));

template <class T>
inline constexpr bool is_complex_number = is_complex(type_of<std::remove_const_t<T>>);

// C passes and returns a complex number as this struct.
template <class T>
using CComplex =
    std::conditional_t<sizeof(T) == sizeof(ballast_complex_float), ballast_complex_float, ballast_complex_double>;

}  // namespace ballast::api

#define BALLAST_TYPE_IN(signature, i) boost::mp11::mp_at_c<signature, i>
#define BALLAST_PARAMETER(z, i, signature) BALLAST_TYPE_IN(signature, (i) + 1) p##i

// Defines `name`, of `count` parameters, to call the function given last. A wrong count does not compile.
#define BALLAST_SYMBOL(name, count, ...)                                       \
  using name##_signature = decltype(ballast::api::signature_of(&__VA_ARGS__)); \
  extern "C" BALLAST_EXPORT BALLAST_TYPE_IN(name##_signature, 0)               \
      name(BOOST_PP_ENUM(count, BALLAST_PARAMETER, name##_signature)) {        \
    return __VA_ARGS__(BOOST_PP_ENUM_PARAMS(count, p));                        \
  }
