#pragma once

#include <span>
#include <vector>

#include "backends/opencl/driver/device.hpp"

namespace ballast::opencl {

// A plan's scratch buffers, which the pool may hand on once the sequence's last command is done.
class LeasedScratch {
 public:
  LeasedScratch(const Plan& plan, Device& device, Sequence& sequence) : sequence_(sequence) {
    for (const Scratch& slot : plan.scratch) {
      const BufferPool::Lease& block = blocks_.emplace_back(
          slot.contents.empty() ? device.buffers.take(slot.bytes, sequence) : filled(slot, device));
      sequence.wait_for(block->last_use);
      handles_.push_back(block->buffer.get());
    }
  }
  LeasedScratch(const LeasedScratch&) = delete;
  LeasedScratch& operator=(const LeasedScratch&) = delete;
  ~LeasedScratch() {
    if (sequence_.last().get() == nullptr) return;
    for (const BufferPool::Lease& block : blocks_) block->last_use = sequence_.last();
  }

  [[nodiscard]] std::span<const cl_mem> handles() const { return handles_; }

 private:
  // At once and on a queue of our own, since the caller's may be waiting. That is also faster than an asynchronous
  // write. A blocking write need only have taken the data, so another queue may count on it only after its event.
  BufferPool::Lease filled(const Scratch& slot, Device& device) {
    auto own_queue = device.lease_queue();
    Sequence filling(*own_queue);
    BufferPool::Lease block = device.buffers.take(slot.bytes, filling);
    filling.add([&](compute::command_queue& queue, const compute::wait_list& awaited) {
      return queue.enqueue_write_buffer(block->buffer, 0, slot.bytes, slot.contents.data(), awaited);
    });
    filling.finish();
    block->queue = sequence_.queue().get();
    return block;
  }

  Sequence& sequence_;
  std::vector<BufferPool::Lease> blocks_;
  std::vector<cl_mem> handles_;
};

}  // namespace ballast::opencl
