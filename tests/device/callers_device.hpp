// Gives tests the device that BALLAST_DEVICE selects, held as a calling framework would hold it.
#pragma once

#include "backends/opencl/driver/device.hpp"

namespace ballast::test {

opencl::compute::device selected_device();

// Returns the device in a context that no plugin owns.
opencl::Device& callers_device();
inline opencl::compute::command_queue& callers_queue() { return callers_device().queue; }

inline bool runs_on_pocl_5() {
  const opencl::compute::device device = selected_device();
  return device.platform().name().starts_with("Portable") && device.driver_version().starts_with("5.");
}
inline constexpr const char* other_than_pocl_5 =
    "a driver other than PoCL 5, whose compiler aborts on solve_column with groups of several items";

}  // namespace ballast::test
