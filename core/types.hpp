// This header gives each precision its letter, and dispatches from a run-time Type to a template.
#pragma once

#include <array>
#include <complex>
#include <optional>
#include <string_view>

#include "ballast/call.hpp"
#include "core/error.hpp"

namespace ballast {

inline constexpr std::array blas_types{Type::float32, Type::float64, Type::complex64, Type::complex128};

inline constexpr std::array half_types{Type::float16, Type::bfloat16};
inline constexpr std::array all_precisions{Type::float32,    Type::float64, Type::complex64,
                                           Type::complex128, Type::float16, Type::bfloat16};

constexpr bool is_blas_type(Type type) { return type >= Type::float32 && type <= Type::complex128; }
constexpr bool needs_float64(Type type) { return real_type(type) == Type::float64; }

constexpr std::string_view precision_name(Type type) {
  constexpr std::array<std::string_view, 8> names{"none", "s", "d", "c", "z", "h", "b", "i"};
  return names.at(static_cast<std::size_t>(type));
}

constexpr std::optional<Type> precision_named(std::string_view name) {
  for (const Type type : all_precisions) {
    if (precision_name(type) == name) return type;
  }
  return std::nullopt;
}

// Returns the machine epsilon, which is the distance from 1 to the next larger number.
constexpr double epsilon_of(Type type) {
  if (is_half(type)) return type == Type::float16 ? 0x1p-10 : 0x1p-7;
  return needs_float64(type) ? 0x1p-52 : 0x1p-23;
}

// Calls `visitor(T{})` with the C++ type that one of BLAS's four precisions stands for.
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

// Works like visit_type, but also accepts the half types.
template <class Visitor>
decltype(auto) visit_stored_type(Type type, Visitor&& visitor) {
  if (type == Type::float16) return visitor(Float16{});
  if (type == Type::bfloat16) return visitor(BFloat16{});
  return visit_type(type, visitor);
}

template <class T>
constexpr Computed<T> widened(T value) {
  return static_cast<Computed<T>>(value);
}

template <class T>
constexpr T scalar_as(Scalar scalar) {
  if constexpr (is_complex(type_of<T>)) {
    return T(scalar);
  } else {
    return static_cast<T>(static_cast<Computed<T>>(scalar.real()));
  }
}

}  // namespace ballast
