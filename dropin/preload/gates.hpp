// The gates that `ballast run` puts in front of loaded libraries.
#pragma once

#include <cstddef>
#include <functional>

#include "dropin/preload/site.hpp"

namespace ballast::preload {

// A function's address must tell which library it stands for, so each library has a slot with its own set.
inline constexpr std::size_t slot_count = 8;

// Calls `action` with each gate's label, its site and the function to call it by.
void for_each_gate(std::size_t slot, const std::function<void(const Label&, Site&, void*)>& action);

}  // namespace ballast::preload
