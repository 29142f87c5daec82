// On a CPU, each batch item of a half type is widened to float, computed in float and rounded once.
#pragma once

#include <functional>

#include "ballast/call.hpp"

namespace ballast::reference {

// Takes a supported call in a half type. `run` gets calls in float, on copies.
void run_widened(const Call& call, const std::function<void(const Call&)>& run);

}  // namespace ballast::reference
