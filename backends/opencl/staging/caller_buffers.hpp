// These functions serve calls on the caller's own queue and buffers.
#pragma once

#include <array>
#include <cstdint>

#include "backends/opencl/driver/sequence.hpp"
#include "ballast/call.hpp"

namespace ballast::opencl {

// Holds a buffer's properties as the driver reports them. None of them changes while the buffer lives.
struct BufferFacts {
  cl_context context = nullptr;
  Index bytes = 0;
  cl_mem_flags access = 0;          // These flags say what kernels and the host may do with it.
  std::uintptr_t host_address = 0;  // This is 0 unless the buffer was made with CL_MEM_USE_HOST_PTR.
};

BufferFacts facts_of(cl_mem buffer);

// Holds the facts of a, b and c. They are all zero for an operand that the call does not use in a caller's buffer.
using OperandBuffers = std::array<BufferFacts, 3>;

OperandBuffers facts_of_operands(const Call& call);

// Returns which of a, b and c the call reads or writes in a caller's buffer.
std::array<bool, 3> operands_in_buffers(const Call& call);

// Returns whether the call has a queue and uses no operand in host memory.
bool is_asynchronous(const Call& call);

// Throws an Error, `invalid`, unless the events and buffers belong to the queue's context, each view lies within its
// buffer, and kernels may read and write it as the operation does.
void check_caller_objects(const Call& call, cl_context context, const OperandBuffers& buffers);

// Gives the caller the event that covers `sequence`, if it asked for one.
void pass_done_event(const Call& call, Sequence& sequence);

}  // namespace ballast::opencl
