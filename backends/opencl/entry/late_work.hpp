#pragma once

#include <functional>

#include "backends/opencl/driver/compute.hpp"

namespace ballast::opencl {

// Runs `work` once `event` has ended, well or badly, on a thread that belongs to the process and so outlasts any
// backend. The work must not wait for the device. At exit, all work that can run does so before the driver goes.
void run_when_ended(const compute::event& event, std::function<void()> work);

}  // namespace ballast::opencl
