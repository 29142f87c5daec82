// The four BLAS precisions: their letters, and dispatch from a Type to a template.
#pragma once

#include <array>
#include <complex>
#include <optional>
#include <string_view>

#include "ballast/call.hpp"
#include "support/error.hpp"

namespace ballast {

inline constexpr std::array blas_types{Type::float32, Type::float64, Type::complex64, Type::complex128};

constexpr bool is_blas_type(Type type) { return type >= Type::float32 && type <= Type::complex128; }
constexpr bool needs_float64(Type type) { return real_type(type) == Type::float64; }

constexpr std::string_view precision_name(Type type) {
  constexpr std::array<std::string_view, 8> names{"none", "s", "d", "c", "z", "h", "b", "i"};
  return names.at(static_cast<std::size_t>(type));
}

constexpr std::optional<Type> precision_named(std::string_view name) {
  for (const Type type : blas_types) {
    if (precision_name(type) == name) return type;
  }
  return std::nullopt;
}

// Calls `visitor(T{})` with the C++ type that `type` stands for.
template <class Visitor>
decltype(auto) visit_type(Type type, Visitor&& visitor) {
  switch (type) {
    case Type::float32: return visitor(float{});
    case Type::float64: return visitor(double{});
    case Type::complex64: return visitor(std::complex<float>{});
    case Type::complex128: return visitor(std::complex<double>{});
    default: throw Error(Status::unsupported, "precision {} is not supported", precision_name(type));
  }
}

template <class T>
constexpr T scalar_as(Scalar scalar) {
  if constexpr (is_complex(type_of<T>)) {
    return T(scalar);
  } else {
    return static_cast<T>(scalar.real());
  }
}

}  // namespace ballast
