#pragma once

#include "backends/opencl/solvers/workshop.hpp"
#include "ballast/lapack_call.hpp"

namespace ballast::opencl {

// The input holds NaN or Inf, or the result overflows. Such a call belongs on the CPU, and the device is not to blame.
class Unfit : public Error {
 public:
  explicit Unfit(std::string_view reason) : Error(Status::unsupported, "{}", reason) {}
};

// Solves on the device, probes the result and delivers it. After a failed probe or a kernel fault, it steps down and
// starts again. If it throws, the outputs are untouched, unless the status is `output_lost`.
void run_solver(const Workshop& workshop, const LapackCall& call);

// Estimates the device memory that the call needs, and the size of its largest buffer.
struct MemoryNeed {
  double total_bytes;
  double largest_bytes;
};
MemoryNeed memory_need(const LapackCall& call);

}  // namespace ballast::opencl
