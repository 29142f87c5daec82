// The one place where a planned launch reaches the driver, for real calls, the self-check and the verifier alike.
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

// Throws what `error`, which the driver gave for `kernel`, means to the ladder.
[[noreturn]] void blame(std::string_view kernel, const compute::opencl_error& error);

}  // namespace ballast::opencl
