#include "backends/opencl/driver/buffer_pool.hpp"

#include <algorithm>
#include <bit>

#include "core/integers.hpp"

namespace ballast::opencl {
namespace {

constexpr Index smallest_block = 4096;
constexpr std::size_t most_idle_blocks = 256;

// Sizes are rounded up by a sixteenth at most, so that calls of similar size share blocks.
Index size_class(Index bytes) {
  const auto step = static_cast<Index>(std::bit_floor(static_cast<std::uint64_t>(bytes))) / 16;
  return round_up(bytes, std::max(step, smallest_block));
}

}  // namespace

BufferPool::BufferPool(compute::context context, const DeviceInfo& device, std::uint64_t user_limit)
    : context_(std::move(context)),
      limit_(static_cast<Index>(std::min<std::uint64_t>(device.memory_bytes / 8 * 7, user_limit))),
      largest_block_(std::min(device.max_allocation_bytes, limit_)) {}

BufferPool::Lease BufferPool::take(Index bytes, const Sequence& user) {
  if (bytes > largest_block_)
    throw Error(Status::failed, "the call needs a larger buffer than the device memory allows");
  const auto place = reserve(std::min(size_class(std::max<Index>(bytes, 1)), largest_block_), user);
  Lease block(&*place, {this, place});
  if (block->buffer.get() == nullptr) block->buffer = compute::buffer(context_, block->bytes);
  // The failure of an earlier call must not spread to this one.
  if (block->last_use.get() != nullptr && block->last_use.status() <= CL_COMPLETE) block->last_use = {};
  block->queue = user.queue().get();
  return block;
}

// Returns an idle block that fits, or else a new one that has no buffer yet.
BufferPool::Blocks::iterator BufferPool::reserve(Index bytes, const Sequence& user) {
  Blocks surplus;
  const std::lock_guard lock(mutex_);
  // The block that has been idle longest is the least likely to keep its new holder waiting.
  const auto fit = std::find_if(idle_.rbegin(), idle_.rend(), [&](const Block& block) {
    return block.bytes >= bytes && block.bytes < 2 * bytes &&
           (block.last_use.get() == nullptr || user.follows(block.last_use, block.queue) ||
            block.last_use.status() == CL_COMPLETE);
  });
  if (fit != idle_.rend()) {
    leased_.splice(leased_.begin(), idle_, std::prev(fit.base()));
  } else {
    surplus = make_room(bytes);
    leased_.push_front({.bytes = bytes});
  }
  leased_bytes_ += leased_.front().bytes;
  return leased_.begin();
}

// Returns the idle blocks that must be evicted, for the caller to release outside the lock.
BufferPool::Blocks BufferPool::make_room(Index bytes) {
  Index total = leased_bytes_ + bytes;
  if (total > limit_) throw PoolFull();
  Blocks surplus;
  std::size_t kept = 0;
  for (auto block = idle_.begin(); block != idle_.end();) {
    if (total + block->bytes <= limit_ && ++kept <= most_idle_blocks) {
      total += block++->bytes;
    } else {
      surplus.splice(surplus.end(), idle_, block++);
    }
  }
  return surplus;
}

void BufferPool::give_back(Blocks::iterator block) {
  const std::lock_guard lock(mutex_);
  leased_bytes_ -= block->bytes;
  if (block->buffer.get() != nullptr) {
    idle_.splice(idle_.begin(), leased_, block);
  } else {
    leased_.erase(block);
  }
}

Index BufferPool::available() const {
  const std::lock_guard lock(mutex_);
  return limit_ - leased_bytes_;
}

void BufferPool::release_idle() {
  Blocks idle;
  const std::lock_guard lock(mutex_);
  idle.swap(idle_);
}

}  // namespace ballast::opencl
