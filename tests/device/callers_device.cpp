#include "tests/device/callers_device.hpp"
#include "backends/opencl/driver/selection.hpp"

namespace ballast::test {

opencl::compute::device selected_device() {
  const Settings settings = read_settings(nullptr);
  const auto devices = opencl::find_devices(settings);
  return devices.at(opencl::rank_devices(devices, settings, {}).front()).device;
}

opencl::Device& callers_device() {
  static auto* const device = [] {
    const opencl::FoundDevice found = opencl::describe(selected_device());
    return new opencl::Device(opencl::compute::context(found.device), found, read_settings(nullptr));
  }();
  return *device;
}

}  // namespace ballast::test
