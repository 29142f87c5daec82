#pragma once

#include <string>
#include <utility>
#include <vector>

#include "backends/opencl/driver/compute.hpp"
#include "backends/opencl/model/device_info.hpp"
#include "core/log.hpp"

namespace ballast::opencl {

// Of OpenCL or OpenCL C: the major and the minor number.
using Version = std::pair<int, int>;

struct FoundDevice {
  compute::device device;
  DeviceInfo info;
  std::string vendor;
  Version language{};
};

struct SkippedDevice {
  std::string name;
  std::string platform;
  std::string reason;
};

FoundDevice describe(const compute::device& device);

// The usable devices of every platform; the others are added to `skipped`. Starts the drivers, and throws with the
// cause if there is none.
std::vector<FoundDevice> find_devices(const Log& log, std::vector<SkippedDevice>* skipped = nullptr);

}  // namespace ballast::opencl
