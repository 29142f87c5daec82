#pragma once

#include <string>
#include <utility>
#include <vector>

#include "backends/opencl/driver/compute.hpp"
#include "backends/opencl/model/device_info.hpp"
#include "core/settings.hpp"

namespace ballast::opencl {

// Holds the major and minor version of OpenCL or OpenCL C.
using Version = std::pair<int, int>;

struct FoundDevice {
  compute::device device;
  DeviceInfo info;
  std::string vendor;
  Version language{};
  // This names a known fault of the driver that no self-check can find. Such a device is used only on request.
  std::string_view defect{};
};

struct SkippedDevice {
  std::string name;
  std::string platform;
  std::string reason;
};

FoundDevice describe(const compute::device& device);

// Starts the drivers and returns the usable devices of every platform; the others are added to `skipped`. Throws an
// Error with the cause if no device is usable.
std::vector<FoundDevice> find_devices(const Settings& settings, std::vector<SkippedDevice>* skipped = nullptr);

}  // namespace ballast::opencl
