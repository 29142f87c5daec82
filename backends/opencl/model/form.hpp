// A call's form is all about it but its sizes, scalars and data. The self-check proves a form before its first use.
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

// Where `resized` puts the items of a batch that has a list.
inline constexpr std::array<Index, 3> uneven_places{2, 0, 3};

// A call of the same form and the given size, without data. Its operands have padding between their columns, and
// offsets that leave room for a guard zone.
Call resized(const Call& call, const CheckShape& shape);

}  // namespace ballast::opencl
