// Calls on the caller's own queue and buffers.
#pragma once

#include <array>
#include <cstdint>

#include "backends/opencl/driver/sequence.hpp"
#include "ballast/call.hpp"

namespace ballast::opencl {

// What the driver says of a buffer. None of it changes while the buffer lives.
struct BufferFacts {
  cl_context context = nullptr;
  Index bytes = 0;
  cl_mem_flags access = 0;          // What kernels and the host may do with it.
  std::uintptr_t host_address = 0;  // It is 0 unless the buffer was made with CL_MEM_USE_HOST_PTR.
};

BufferFacts facts_of(cl_mem buffer);

// The facts of a, b and c. They are all zero for an operand that the call does not use in a buffer of the caller's.
using OperandBuffers = std::array<BufferFacts, 3>;

// Which of a, b and c the call reads or writes in a buffer of the caller's.
std::array<bool, 3> operands_in_buffers(const Call& call);

// Whether the call has a queue, and uses no operand in host memory.
bool is_asynchronous(const Call& call);

// Throws an Error, `invalid`, unless the events and buffers belong to the queue's context, each view lies within its
// buffer, and kernels may read and write it as the operation does.
void check_caller_objects(const Call& call, cl_context context, const OperandBuffers& buffers);

// Gives the caller the event that covers `sequence`, if it asked for one.
void pass_done_event(const Call& call, Sequence& sequence);

}  // namespace ballast::opencl
