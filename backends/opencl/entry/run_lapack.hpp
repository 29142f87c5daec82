#pragma once

#include "backends/opencl/entry/engines.hpp"
#include "ballast/lapack_call.hpp"

namespace ballast::opencl {

// Returns false if the call is expected to need more memory than its device has.
bool fits_device(const LapackCall& call, Engines& engines);

// Runs a valid LAPACK call on a device. If that fails, it uses the reference, unless the host has a CPU routine.
void run_lapack_call(const LapackCall& call, Engines& engines, HostLink& host);

}  // namespace ballast::opencl
