#pragma once

#include "backends/opencl/driver/device.hpp"

namespace ballast::opencl {

// A copy of an output in the caller's buffer, from which a call that updates it can start again.
class SavedOutput {
 public:
  SavedOutput(const View& output, Index batch_count, BufferPool& pool, Sequence& sequence);

  // Waits for the copy, and throws if it has failed.
  void require_saved() const;
  // Writes the stored elements alone: what lies between them may be another command's to write.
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
