#pragma once

#include <algorithm>
#include <memory_resource>

#include "backends/opencl/device/device.hpp"

namespace ballast::opencl {

// Host memory for one verification's vectors. A GPU's driver moves pinned memory without stopping its queue for a copy.
// What does not fit comes from the heap.
class PinnedArena {
 public:
  explicit PinnedArena(Device& device)
      : queue_(device.queue),
        buffer_(device.context, std::min(most_bytes, device.buffers.largest_block()),
                CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR),
        address_(queue_.enqueue_map_buffer(buffer_, CL_MAP_READ | CL_MAP_WRITE, 0, buffer_.size())),
        memory_(address_, buffer_.size(), std::pmr::new_delete_resource()) {}
  PinnedArena(const PinnedArena&) = delete;
  PinnedArena& operator=(const PinnedArena&) = delete;
  ~PinnedArena() {
    clEnqueueUnmapMemObject(queue_.get(), buffer_.get(), address_, 0, nullptr, nullptr);
    clFinish(queue_.get());
  }

  // Takes back all that it has given.
  std::pmr::memory_resource& afresh() {
    memory_.release();
    return memory_;
  }

 private:
  static constexpr Index most_bytes = Index{4} << 20;

  compute::command_queue queue_;
  compute::buffer buffer_;
  void* address_;
  std::pmr::monotonic_buffer_resource memory_;
};

}  // namespace ballast::opencl
