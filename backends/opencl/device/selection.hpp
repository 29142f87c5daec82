#pragma once

#include "backends/opencl/device/discovery.hpp"

namespace ballast::opencl {

// The index of the device that BALLAST_DEVICE's value asks for. One that matches nothing gets a warning, and the
// default. The ranks of an MPI job take turns among devices of the same model.
std::size_t select_device(const std::vector<FoundDevice>& devices, const std::string& wanted, const Log& log);

}  // namespace ballast::opencl
