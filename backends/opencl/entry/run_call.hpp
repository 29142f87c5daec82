#pragma once

#include "backends/opencl/entry/engines.hpp"

namespace ballast::opencl {

// Runs a call on a device, and finishes it on the CPU when the device cannot.
void run_call(const Call& call, Engines& engines, HostLink& host);

}  // namespace ballast::opencl
