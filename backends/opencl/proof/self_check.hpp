#pragma once

#include <set>
#include <string_view>
#include <utility>

#include "backends/opencl/driver/device.hpp"

namespace ballast::opencl {

using KernelSet = std::set<std::pair<Program, std::string_view>>;

// Runs the production plan, forced down `choice`'s path, on small operands of `call`'s form, and compares with the
// reference. Returns the kernels that passed and caches their programs; throws a KernelFault if they fail. `others`
// chooses parameters for the calls that the plan delegates to other families.
KernelSet self_check(Device& device, const Call& call, const Choice& choice, const Chooser& others);

// Makes that check's plans without running them, so that `others` is asked about the calls that they delegate.
void plan_self_check(const DeviceInfo& device, const Call& call, const Choice& choice, const Chooser& others);

}  // namespace ballast::opencl
