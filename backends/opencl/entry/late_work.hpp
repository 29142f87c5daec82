#pragma once

#include <functional>

#include "backends/opencl/driver/compute.hpp"

namespace ballast::opencl {

// Runs `work` once `event` has completed or failed, on a process-wide thread that outlives every backend. The work must
// not wait for the device. At exit, all work that can run does so before the driver is torn down.
void run_when_ended(const compute::event& event, std::function<void()> work);

}  // namespace ballast::opencl
