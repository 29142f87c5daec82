// An ordinary program carries on when a named device or tuning file cannot be used. A command that checks or measures
// must stop instead, and these functions make it do so.
#pragma once

#include <string>
#include <vector>

#include "tools/check.hpp"

namespace ballast::tools {

// Each function throws an Error with the cause, unless the named device exists and all given tuning files were read.

// Also requires that the files in the user's tuning folder are valid, and that a given entry is used for something in
// `selection`. Returns the other devices that the given entries are for, which are not checked.
std::vector<std::string> require_setup_to_check(const DeviceOptions& options, const CheckOptions& selection);
// Does the same, but starts OpenCL only if a device or a tuning file is named.
void require_setup_if_named(const DeviceOptions& options, const CheckOptions& selection);
// Also requires that at least one entry of the given tuning files is used.
void require_setup_to_bench(const DeviceOptions& options);
void require_setup_to_tune(const DeviceOptions& options);

}  // namespace ballast::tools
