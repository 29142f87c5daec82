// The device that BALLAST_DEVICE selects, as a framework would hold it.
#pragma once

#include "backends/opencl/driver/device.hpp"

namespace ballast::test {

opencl::compute::device selected_device();

// In a context that no plugin owns.
opencl::Device& callers_device();
inline opencl::compute::command_queue& callers_queue() { return callers_device().queue; }

inline bool runs_on_pocl_5() {
  const tuning::DeviceIdentity& device = callers_device().info.identity;
  return device.platform.starts_with("Portable") && device.driver.starts_with("5.");
}
inline constexpr const char* pocl_5_fault =
    "the compiler of PoCL 5 aborts on solve_column with groups of several items";

}  // namespace ballast::test
