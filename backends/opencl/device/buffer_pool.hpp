#pragma once

#include <list>
#include <memory>

#include "backends/opencl/device/compute.hpp"
#include "backends/opencl/plan/device_info.hpp"

namespace ballast::opencl {

// Device memory that calls reuse, within a limit.
class BufferPool {
 public:
  struct Block {
    compute::buffer buffer;
    Index bytes = 0;
    // The holder waits for this before touching the buffer, and leaves its own last use here.
    compute::event last_use{};
    cl_command_queue queue = nullptr;
  };
  // The block goes back to the pool with the last copy.
  using Lease = std::shared_ptr<Block>;

  BufferPool(compute::context context, const DeviceInfo& device, std::uint64_t user_limit);

  // Never a block that another queue is still using, as that queue may be waiting for this one.
  Lease take(Index bytes, const compute::command_queue& queue);
  void release_idle();

  [[nodiscard]] Index limit() const { return limit_; }
  // What the limit leaves beside the blocks that are leased.
  [[nodiscard]] Index available() const;
  [[nodiscard]] Index largest_block() const { return largest_block_; }

 private:
  void make_room(Index bytes);

  compute::context context_;
  Index limit_;
  Index largest_block_;
  std::list<Lease> blocks_;  // the most recently taken first
};

}  // namespace ballast::opencl
