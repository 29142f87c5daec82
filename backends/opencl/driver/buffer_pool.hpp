#pragma once

#include <list>
#include <memory>
#include <mutex>

#include "backends/opencl/driver/sequence.hpp"
#include "backends/opencl/model/device_info.hpp"
#include "core/error.hpp"

namespace ballast::opencl {

// The pool throws this when the leased blocks leave no room for another.
class PoolFull : public Error {
 public:
  PoolFull() : Error(Status::failed, "the call needs more device memory than it may use") {}
};

// Keeps device buffers for reuse, within a memory limit. It is thread-safe and never waits for the device.
class BufferPool {
 public:
  struct Block {
    compute::buffer buffer{};
    Index bytes = 0;
    // Each holder stores the event of its last command here. A holder on another queue must wait for it.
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
  // A lease returns its block when it is destroyed, so it must not outlive the pool.
  using Lease = std::unique_ptr<Block, GiveBack>;

  BufferPool(compute::context context, const DeviceInfo& device, std::uint64_t user_limit);

  // Returns a block that is idle, or in use only by commands that already precede `user`. Any other command might be
  // waiting for `user`, so waiting for it could deadlock.
  Lease take(Index bytes, const Sequence& user);
  void release_idle();

  [[nodiscard]] Index limit() const { return limit_; }
  // Returns how many more bytes may be leased.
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
  // The driver may take long to create or release a buffer, so neither is done under this mutex.
  mutable std::mutex mutex_;
  Blocks idle_;  // The most recently used block is first.
  Blocks leased_;
  Index leased_bytes_ = 0;
};

}  // namespace ballast::opencl
