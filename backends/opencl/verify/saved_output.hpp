#pragma once

#include "backends/opencl/device/device.hpp"

namespace ballast::opencl {

// A copy of an output in the caller's buffer, from which a call that updates it can start again.
class SavedOutput {
 public:
  SavedOutput(const View& output, Index batch_count, BufferPool& pool, Sequence& sequence);

  // Writes the stored elements alone: what lies between them may be another command's to write.
  void restore() const;

 private:
  void copy_back(Index position, Index count) const;

  View output_;
  Index batch_count_;
  Range footprint_;
  compute::buffer target_;
  BufferPool::Lease copy_;
  compute::event saved_;
  Sequence& sequence_;
};

}  // namespace ballast::opencl
