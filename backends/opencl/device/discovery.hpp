#pragma once

#include <string>
#include <vector>

#include "backends/opencl/device/compute.hpp"
#include "backends/opencl/plan/device_info.hpp"
#include "support/log.hpp"

namespace ballast::opencl {

struct FoundDevice {
  compute::device device;
  DeviceInfo info;
  std::string vendor;
};

FoundDevice describe(const compute::device& device);

// The usable devices of every platform. Starts the drivers, and throws with the cause if there is none.
std::vector<FoundDevice> find_devices(const Log& log);

}  // namespace ballast::opencl
