// Times the first dgemm of a process, including its kernel builds and self-check but not the driver's start-up.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "tools/command.hpp"
#include "tools/support/output.hpp"

namespace ballast::tools {

// Runs in a worker process, and returns the reply to the request "first_call".
nlohmann::json time_first_call(const DeviceOptions& options);

// Times two fresh processes. The first finds Ballast's and the driver's caches empty, and the second finds them warm.
nlohmann::json measure_first_calls(const DeviceOptions& options, const Output& out);

}  // namespace ballast::tools
