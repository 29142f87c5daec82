#pragma once

#include <memory>
#include <span>
#include <vector>

#include "backends/opencl/device/device.hpp"

namespace ballast::opencl {

// A plan's scratch buffers, which the pool may hand on once the sequence's last command is done.
class LeasedScratch {
 public:
  LeasedScratch(Plan& plan, BufferPool& pool, Sequence& sequence) : sequence_(sequence) {
    for (Scratch& slot : plan.scratch) {
      const BufferPool::Lease& block = blocks_.emplace_back(pool.take(slot.bytes, sequence.queue()));
      sequence.wait_for(block->last_use);
      handles_.push_back(block->buffer.get());
      if (!slot.contents.empty()) upload(std::move(slot.contents), *block);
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
  // The call does not wait, so the numbers live until the driver has read them.
  void upload(std::vector<Index> numbers, BufferPool::Block& block) {
    const auto kept = std::make_shared<std::vector<Index>>(std::move(numbers));
    block.last_use = sequence_.add([&](compute::command_queue& queue, const compute::wait_list& awaited) {
      return queue.enqueue_write_buffer_async(block.buffer, 0, std::span(*kept).size_bytes(), kept->data(), awaited);
    });
    try {
      block.last_use.set_callback([kept] {});
    } catch (const compute::opencl_error&) {
      clWaitForEvents(1, &block.last_use.get());
    }
  }

  Sequence& sequence_;
  std::vector<BufferPool::Lease> blocks_;
  std::vector<cl_mem> handles_;
};

}  // namespace ballast::opencl
