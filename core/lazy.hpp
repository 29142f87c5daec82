// Values that are made at their first use. Racing threads each make one and the first is kept, so there is no lock that
// a fork could leave held, or that could deadlock with the dynamic loader's.
#pragma once

#include <atomic>
#include <memory>

namespace ballast {

// The value in `place`. Nothing destroys it, so it suits static storage.
template <class Value, class Make>
const Value& made_once(std::atomic<const Value*>& place, const Make& make) {
  const Value* kept = place.load(std::memory_order_acquire);
  if (kept != nullptr) [[likely]]
    return *kept;
  auto made = std::make_unique<const Value>(make());
  return place.compare_exchange_strong(kept, made.get()) ? *made.release() : *kept;
}

// The same as a member, which goes with its owner.
template <class Value>
class Lazy {
 public:
  Lazy() = default;
  Lazy(const Lazy&) = delete;
  Lazy& operator=(const Lazy&) = delete;
  ~Lazy() { delete value_.load(); }

  template <class Make>
  const Value& get(const Make& make) {
    return made_once(value_, make);
  }

 private:
  std::atomic<const Value*> value_{nullptr};
};

}  // namespace ballast
