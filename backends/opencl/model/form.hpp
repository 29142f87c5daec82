// The form of a call is everything about it except its sizes, scalars and data: the operation, the types, and how each
// operand is stored. The self-check tests each form on small operands before the first real call of that form runs.
#pragma once

#include <array>
#include <compare>
#include <cstdint>

#include "backends/opencl/model/kernel_family.hpp"

namespace ballast::opencl {

struct Form {
  std::array<std::uint64_t, 4> codes;

  auto operator<=>(const Form&) const = default;
};

Form form_of(const Call& call);

// `resized` uses these batch offsets for an operand that has a list of them.
inline constexpr std::array<Index, 3> uneven_places{2, 0, 3};

// Returns a call of the same form with the given sizes and no data. Its operands have padding between their columns,
// and offsets that leave room for a guard zone.
Call resized(const Call& call, const CheckShape& shape);

}  // namespace ballast::opencl
