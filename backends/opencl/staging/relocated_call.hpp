#pragma once

#include <optional>
#include <vector>

#include "backends/opencl/driver/device.hpp"
#include "backends/opencl/staging/caller_buffers.hpp"

namespace ballast::opencl {

// Substitutes copies for those of the caller's buffers that the kernels cannot use: a buffer over host memory that is
// not aligned as they need, and a write-only output that they would read back.
class RelocatedCall {
 public:
  // `call` must outlive this object.
  RelocatedCall(const Call& call, const OperandBuffers& buffers, BufferPool& pool, Sequence& sequence)
      : call_(&call), buffers_(buffers), pool_(pool), sequence_(sequence) {}
  RelocatedCall(const RelocatedCall&) = delete;
  RelocatedCall& operator=(const RelocatedCall&) = delete;
  ~RelocatedCall();

  [[nodiscard]] const Call& call() const { return *call_; }

  // Moves the operands that `plan` cannot use where they are. Returns whether any moved; the call then needs a new
  // plan.
  bool adapt_to(const Plan& plan, bool is_verified);

  void copy_in();
  [[nodiscard]] bool has_moved_output() const;
  void copy_back();

 private:
  struct Copy {
    View original;
    Range range;
    bool is_read;
    bool is_written;
    BufferPool::Lease block;
  };

  void relocate(View Call::*operand, BufferFacts& buffer, bool is_read, bool is_written);

  const Call* call_;  // This points to the original until an operand is moved, and then to `moved_`.
  std::optional<Call> moved_;
  OperandBuffers buffers_;
  BufferPool& pool_;
  Sequence& sequence_;
  std::vector<Copy> copies_;
};

}  // namespace ballast::opencl
