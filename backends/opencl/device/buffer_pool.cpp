#include "backends/opencl/device/buffer_pool.hpp"

#include <algorithm>
#include <bit>

#include "support/error.hpp"
#include "support/integers.hpp"

namespace ballast::opencl {
namespace {

constexpr Index smallest_block = 4096;
constexpr std::size_t most_idle_blocks = 256;

bool is_idle(const BufferPool::Lease& block) { return block.use_count() == 1; }

// In steps of a sixteenth at most, so that calls of similar size share blocks.
Index size_class(Index bytes) {
  const auto step = static_cast<Index>(std::bit_floor(static_cast<std::uint64_t>(bytes))) / 16;
  return round_up(bytes, std::max(step, smallest_block));
}

}  // namespace

BufferPool::BufferPool(compute::context context, const DeviceInfo& device, std::uint64_t user_limit)
    : context_(std::move(context)),
      limit_(static_cast<Index>(std::min<std::uint64_t>(device.memory_bytes / 8 * 7, user_limit))),
      largest_block_(std::min(device.max_allocation_bytes, limit_)) {}

BufferPool::Lease BufferPool::take(Index bytes, const compute::command_queue& queue) {
  if (bytes > largest_block_)
    throw Error(Status::failed, "the call needs a larger buffer than the device memory allows");
  const Index size = std::min(size_class(std::max<Index>(bytes, 1)), largest_block_);
  // The block that has rested longest is the least likely to keep its new holder waiting.
  const auto fit = std::find_if(blocks_.rbegin(), blocks_.rend(), [&](const Lease& block) {
    return is_idle(block) && block->bytes >= size && block->bytes < 2 * size &&
           (block->queue == queue.get() || block->last_use.get() == nullptr || block->last_use.status() == CL_COMPLETE);
  });
  if (fit != blocks_.rend()) {
    blocks_.splice(blocks_.begin(), blocks_, std::prev(fit.base()));
  } else {
    make_room(size);
    blocks_.push_front(std::make_shared<Block>(Block{compute::buffer(context_, size), size}));
  }
  Block& block = *blocks_.front();
  // The failure of an earlier call must not spread to this one.
  if (block.last_use.get() != nullptr && block.last_use.status() <= CL_COMPLETE) block.last_use = {};
  block.queue = queue.get();
  return blocks_.front();
}

Index BufferPool::available() const {
  Index rest = limit_;
  for (const Lease& block : blocks_) rest -= is_idle(block) ? 0 : block->bytes;
  return rest;
}

void BufferPool::make_room(Index bytes) {
  Index total = limit_ - available() + bytes;
  if (total > limit_) throw Error(Status::failed, "the call needs more device memory than it may use");
  std::size_t idle = 0;
  blocks_.remove_if([&](const Lease& block) {
    if (!is_idle(block)) return false;
    const bool keep = total + block->bytes <= limit_ && ++idle <= most_idle_blocks;
    if (keep) total += block->bytes;
    return !keep;
  });
}

void BufferPool::release_idle() { blocks_.remove_if(is_idle); }

}  // namespace ballast::opencl
