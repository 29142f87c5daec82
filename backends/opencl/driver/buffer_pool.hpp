#pragma once

#include <list>
#include <memory>
#include <mutex>

#include "backends/opencl/driver/sequence.hpp"
#include "backends/opencl/model/device_info.hpp"
#include "core/error.hpp"

namespace ballast::opencl {

// The blocks that are leased leave no room for another.
class PoolFull : public Error {
 public:
  PoolFull() : Error(Status::failed, "the call needs more device memory than it may use") {}
};

// Device memory that calls reuse, within a limit. Any thread may use it, and none waits for the device here.
class BufferPool {
 public:
  struct Block {
    compute::buffer buffer{};
    Index bytes = 0;
    // A holder that uses the buffer on another queue must wait for this. Each holder leaves its own last use here.
    compute::event last_use{};
    cl_command_queue queue = nullptr;

    // A null event means that the holder has enqueued nothing, so the earlier one still counts.
    void used_until(const compute::event& event) {
      if (event.get() != nullptr) last_use = event;
    }
  };

  struct GiveBack {
    void operator()(Block* /*block*/) const { pool->give_back(place); }

    BufferPool* pool;
    std::list<Block>::iterator place;
  };
  // It must not outlive the pool.
  using Lease = std::unique_ptr<Block, GiveBack>;

  BufferPool(compute::context context, const DeviceInfo& device, std::uint64_t user_limit);

  // The block is idle, or in use only by commands that `user` follows anyway. Any other command might be waiting for
  // `user`, and to wait for it would deadlock.
  Lease take(Index bytes, const Sequence& user);
  void release_idle();

  [[nodiscard]] Index limit() const { return limit_; }
  // What the limit leaves beside the blocks that are leased.
  [[nodiscard]] Index available() const;
  [[nodiscard]] Index largest_block() const { return largest_block_; }

 private:
  using Blocks = std::list<Block>;

  Blocks::iterator reserve(Index bytes, const Sequence& user);
  Blocks make_room(Index bytes);
  void give_back(Blocks::iterator block);

  compute::context context_;
  Index limit_;
  Index largest_block_;
  // The driver may take long to create or release a buffer, so neither happens under this.
  mutable std::mutex mutex_;
  Blocks idle_;  // The most recently used block is first.
  Blocks leased_;
  Index leased_bytes_ = 0;
};

}  // namespace ballast::opencl
