#pragma once

#include "backends/opencl/driver/discovery.hpp"
#include "core/settings.hpp"
#include "tuning_db/costs/costs.hpp"

namespace ballast::opencl {

// The indices of the devices that BALLAST_DEVICE's value allows, the best first, and one for each model: the ranks of
// an MPI job take turns among the others. A value that matches nothing is an Error in strict mode, and otherwise gets a
// warning and the default.
std::vector<std::size_t> rank_devices(const std::vector<FoundDevice>& devices, const Settings& settings,
                                      const costs::Costs& measured);

// What the device's measured costs are kept under.
costs::DeviceName name_in_costs(const DeviceInfo& device);

// A GPU with memory of its own.
bool is_discrete(const DeviceInfo& device);

}  // namespace ballast::opencl
