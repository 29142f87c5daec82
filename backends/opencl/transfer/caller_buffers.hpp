// Calls on the caller's own queue and buffers.
#pragma once

#include <functional>

#include "backends/opencl/device/sequence.hpp"
#include "ballast/call.hpp"

namespace ballast::opencl {

// Throws an Error, `invalid`, unless the queue, events and buffers belong together and each view lies within its
// buffer.
void check_caller_objects(const Call& call);

// Gives the caller the event that covers `sequence`, if it asked for one.
void pass_done_event(const Call& call, Sequence& sequence);

// Fetches the device operands, lets `run` compute on host memory, and writes the outputs back.
void run_through_host(const Call& call, const std::function<void(const Call&)>& run);

}  // namespace ballast::opencl
