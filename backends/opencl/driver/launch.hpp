// Every planned launch reaches the driver here, whether it is for a real call, the self-check or the verifier.
#pragma once

#include <span>

#include "backends/opencl/driver/sequence.hpp"
#include "backends/opencl/model/launch.hpp"

namespace ballast::opencl {

// Sets the arguments of `kernel` and enqueues it. `scratch` has a buffer for each of the plan's placeholders. Throws a
// KernelFault if the driver refuses for any reason but a lack of memory.
void enqueue(const Launch& launch, const compute::kernel& kernel, std::span<const cl_mem> scratch, Sequence& sequence,
             Tracking tracking);

// Throws in the same way if the launch behind a finished event has failed.
void require_ran(const compute::event& event, std::string_view kernel);

// Throws the driver's `error` for `kernel` as a KernelFault. A lack of memory is rethrown as an OpenCL error.
[[noreturn]] void blame(std::string_view kernel, const compute::opencl_error& error);

}  // namespace ballast::opencl
