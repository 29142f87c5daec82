// The time of a process's first dgemm, with its builds and self-check but without the driver's start.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "tools/command.hpp"
#include "tools/support/output.hpp"

namespace ballast::tools {

// The worker's half: the reply to its request.
nlohmann::json time_first_call(const DeviceOptions& options);

// Times fresh processes, first with Ballast's and the driver's caches empty, then with what that left in them.
nlohmann::json measure_first_calls(const DeviceOptions& options, const Output& out);

}  // namespace ballast::tools
