#pragma once

#include <array>
#include <atomic>
#include <cstdint>

#include "core/os/process.hpp"

namespace ballast {

// Counts calls without a lock or an allocation. The count is split into shards, so that threads rarely share a cache
// line.
class CallCounter {
 public:
  // The first thread to use a shard owns it and avoids an atomic increment, which would wait for all earlier stores.
  void add() noexcept {
    // Thread identifiers are evenly spaced; a multiplicative hash spreads them.
    const std::uint64_t thread = thread_id();
    Shard& shard = shards_[(thread * 0x9e3779b97f4a7c15U) >> (64 - shard_bits)];
    std::uint64_t owner = shard.owner.load(std::memory_order_relaxed);
    if (owner == thread || (owner == 0 && shard.owner.compare_exchange_strong(owner, thread))) {
      shard.by_owner.store(shard.by_owner.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed);
    } else {
      shard.by_others.fetch_add(1, std::memory_order_relaxed);
    }
  }

  [[nodiscard]] std::uint64_t total() const noexcept {
    std::uint64_t calls = 0;
    for (const Shard& shard : shards_) calls += shard.by_owner + shard.by_others;
    return calls;
  }

  void reset() noexcept {
    for (Shard& shard : shards_) shard.by_owner = shard.by_others = 0;
  }

 private:
  static constexpr int shard_bits = 7;
  struct alignas(64) Shard {
    std::atomic<std::uint64_t> owner{0}, by_owner{0}, by_others{0};
  };
  std::array<Shard, 1U << shard_bits> shards_;
};

}  // namespace ballast
