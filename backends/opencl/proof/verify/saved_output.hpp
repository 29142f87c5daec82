#pragma once

#include "backends/opencl/driver/device.hpp"

namespace ballast::opencl {

// Keeps a copy of an output in the caller's buffer, so that a call that updates it can be retried.
class SavedOutput {
 public:
  SavedOutput(const View& output, Index batch_count, BufferPool& pool, Sequence& sequence);

  // Waits for the copy, and throws if it has failed.
  void require_saved() const;
  // Writes back only the stored elements, since another command may be writing to the gaps between them.
  void restore() const;

 private:
  View output_;
  Index batch_count_;
  Range footprint_;
  BufferPool::Lease copy_;
  compute::event saved_;
  Sequence& sequence_;
};

}  // namespace ballast::opencl
