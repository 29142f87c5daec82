// Calls on the caller's own queue and buffers.
#pragma once

#include "backends/opencl/driver/sequence.hpp"
#include "ballast/call.hpp"

namespace ballast::opencl {

inline bool is_in_buffer(const View& view) { return view.memory == Memory::opencl && !view.empty(); }

// Whether the call has a queue, and uses no operand in host memory.
bool is_asynchronous(const Call& call);

// What kernels and the host may do with the buffer of a view on the device, as CL_MEM_* flags.
cl_mem_flags access_flags(const View& view);

// Throws an Error, `invalid`, unless the queue, events and buffers belong together, each view lies within its buffer,
// and kernels may read and write it as the operation does.
void check_caller_objects(const Call& call);

// Gives the caller the event that covers `sequence`, if it asked for one.
void pass_done_event(const Call& call, Sequence& sequence);

}  // namespace ballast::opencl
