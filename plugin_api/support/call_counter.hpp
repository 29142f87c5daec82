#pragma once

#include <pthread.h>

#include <array>
#include <atomic>
#include <cstdint>

namespace ballast {

// A count that threads raise on cache lines of their own, with no lock or allocation.
class CallCounter {
 public:
  void add() noexcept {
    // Thread identifiers are far apart and evenly spaced; a multiplicative hash spreads them.
    const auto thread = static_cast<std::uint64_t>(pthread_self());
    shards_[(thread * 0x9e3779b97f4a7c15U) >> (64 - shard_bits)].count.fetch_add(1, std::memory_order_relaxed);
  }

  [[nodiscard]] std::uint64_t total() const noexcept {
    std::uint64_t calls = 0;
    for (const Shard& shard : shards_) calls += shard.count.load(std::memory_order_relaxed);
    return calls;
  }

  void reset() noexcept {
    for (Shard& shard : shards_) shard.count.store(0, std::memory_order_relaxed);
  }

 private:
  static constexpr int shard_bits = 7;
  struct alignas(64) Shard {
    std::atomic<std::uint64_t> count{0};
  };
  std::array<Shard, 1U << shard_bits> shards_;
};

}  // namespace ballast
