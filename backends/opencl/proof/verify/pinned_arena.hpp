#pragma once

#include <algorithm>
#include <memory_resource>

#include "backends/opencl/driver/device.hpp"
#include "backends/opencl/driver/pinned_buffer.hpp"

namespace ballast::opencl {

// Provides pinned host memory for one verification's vectors. What does not fit comes from the heap.
class PinnedArena {
 public:
  explicit PinnedArena(Device& device)
      : pinned_(device.context, device.handle, std::min(most_bytes, device.buffers.largest_block())),
        memory_(pinned_.address(), pinned_.bytes(), std::pmr::new_delete_resource()) {}

  // Frees all earlier allocations and returns the memory resource.
  std::pmr::memory_resource& afresh() {
    memory_.release();
    return memory_;
  }

 private:
  static constexpr Index most_bytes = Index{4} << 20;

  PinnedBuffer pinned_;
  std::pmr::monotonic_buffer_resource memory_;
};

}  // namespace ballast::opencl
