#pragma once

#include <atomic>
#include <memory>

namespace ballast::preload {

// The value in `place`, made at its first use and never destroyed. Racing threads each make one and the first is kept,
// so there is no lock that a fork could leave held.
template <class Value, class Make>
const Value& made_once(std::atomic<const Value*>& place, const Make& make) {
  const Value* kept = place.load(std::memory_order_acquire);
  if (kept != nullptr) [[likely]]
    return *kept;
  auto made = std::make_unique<const Value>(make());
  return place.compare_exchange_strong(kept, made.get()) ? *made.release() : *kept;
}

}  // namespace ballast::preload
