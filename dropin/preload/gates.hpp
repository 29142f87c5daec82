// `ballast run` interposes these gates on the libraries that a program loads. blas_gate.hpp explains what a gate is.
#pragma once

#include <cstddef>
#include <functional>

#include "dropin/preload/site.hpp"

namespace ballast::preload {

// A gate can tell which library it wraps only by its own address. So there are several complete sets of gates, called
// slots, and each loaded library takes one.
inline constexpr std::size_t slot_count = 8;

// Calls `action` with the label, the site and the entry point of each gate in a slot.
void for_each_gate(std::size_t slot, const std::function<void(const Label&, Site&, void*)>& action);

}  // namespace ballast::preload
