// These helpers create a value at its first use. Racing threads each create one, and the first to finish wins. So there
// is no lock that a fork could leave held, or that could deadlock with the dynamic linker's lock.
#pragma once

#include <atomic>
#include <memory>

namespace ballast {

// Returns the value in `place`, creating it if necessary. The value is never destroyed, which suits static storage.
template <class Value, class Make>
const Value& made_once(std::atomic<const Value*>& place, const Make& make) {
  const Value* kept = place.load(std::memory_order_acquire);
  if (kept != nullptr) [[likely]]
    return *kept;
  auto made = std::make_unique<const Value>(make());
  return place.compare_exchange_strong(kept, made.get()) ? *made.release() : *kept;
}

// Wraps made_once for use as a data member. The value is destroyed with its owner.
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
  // Returns null if the value has not been created.
  [[nodiscard]] const Value* peek() const { return value_.load(std::memory_order_acquire); }

 private:
  std::atomic<const Value*> value_{nullptr};
};

}  // namespace ballast
