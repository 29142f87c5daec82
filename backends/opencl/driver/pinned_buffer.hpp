#pragma once

#include "backends/opencl/driver/own_queue.hpp"
#include "ballast/view.hpp"

namespace ballast::opencl {

// Owns pinned host memory, which a GPU's driver transfers at full speed and without stalling its queue for a copy. The
// destructor waits for `queue`, so no other thread may use that queue.
class PinnedBuffer {
 public:
  PinnedBuffer(compute::command_queue queue, Index bytes)
      : queue_(std::move(queue)),
        buffer_(queue_.get_context(), bytes, CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR),
        bytes_(bytes),
        address_(queue_.enqueue_map_buffer(buffer_, CL_MAP_READ | CL_MAP_WRITE, 0, bytes)) {}
  // Creates a command queue of its own.
  PinnedBuffer(const compute::context& context, const compute::device& device, Index bytes)
      : PinnedBuffer(OwnQueue(context, device), bytes) {}
  PinnedBuffer(const PinnedBuffer&) = delete;
  PinnedBuffer& operator=(const PinnedBuffer&) = delete;

  ~PinnedBuffer() {
    clEnqueueUnmapMemObject(queue_.get(), buffer_.get(), address_, 0, nullptr, nullptr);
    clFinish(queue_.get());
  }

  [[nodiscard]] void* address() const { return address_; }
  [[nodiscard]] Index bytes() const { return bytes_; }

 private:
  compute::command_queue queue_;
  compute::buffer buffer_;
  Index bytes_;
  void* address_;
};

}  // namespace ballast::opencl
