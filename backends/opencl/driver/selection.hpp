#pragma once

#include "backends/opencl/driver/discovery.hpp"
#include "core/settings.hpp"
#include "tuning_db/costs/costs.hpp"

namespace ballast::opencl {

// Returns the indices of the devices that BALLAST_DEVICE allows, best first. Of several identical devices it lists one,
// chosen round-robin by the local MPI rank. A value that matches nothing throws an Error in strict mode; otherwise it
// draws a warning and the default applies.
std::vector<std::size_t> rank_devices(const std::vector<FoundDevice>& devices, const Settings& settings,
                                      const costs::Costs& measured);

// Returns the name under which the device's measured costs are stored.
costs::DeviceName name_in_costs(const DeviceInfo& device);

// Returns whether the device is a GPU with memory of its own.
bool is_discrete(const DeviceInfo& device);

}  // namespace ballast::opencl
