// The device that BALLAST_DEVICE selects, as a framework would hold it.
#pragma once

#include "backends/opencl/device/device.hpp"

namespace ballast::test {

opencl::compute::device selected_device();

// In a context that no plugin owns.
opencl::Device& callers_device();
inline opencl::compute::command_queue& callers_queue() { return callers_device().queue; }

}  // namespace ballast::test
