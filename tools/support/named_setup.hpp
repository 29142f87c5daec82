// A program goes on without a device or tuning file that cannot be used. A command that proves or measures must not.
#pragma once

#include <string>
#include <vector>

#include "tools/check.hpp"

namespace ballast::tools {

// Each throws an Error with the cause unless the named device exists and all of the given tuning files were read.

// The user's own tuning files must be whole too, and a given entry must be in use for something in `selection`.
// Returns the devices of the given entries that go unchecked.
std::vector<std::string> require_setup_to_check(const DeviceOptions& options, const CheckOptions& selection);
// The same, without starting OpenCL unless a device or a tuning file is named.
void require_setup_if_named(const DeviceOptions& options, const CheckOptions& selection);
// A given entry must be in use.
void require_setup_to_bench(const DeviceOptions& options);
void require_setup_to_tune(const DeviceOptions& options);

}  // namespace ballast::tools
