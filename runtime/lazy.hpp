#pragma once

#include <atomic>
#include <memory>

namespace ballast::host {

// A value made at its first use. Racing threads each make one and the first is kept, so there is no lock that a fork
// could leave held, or that could deadlock with the dynamic loader's.
template <class Value>
class Lazy {
 public:
  Lazy() = default;
  Lazy(const Lazy&) = delete;
  Lazy& operator=(const Lazy&) = delete;
  ~Lazy() { delete value_.load(); }

  template <class Make>
  const Value& get(Make make) {
    Value* kept = value_.load();
    if (kept != nullptr) return *kept;
    auto made = std::make_unique<Value>(make());
    return value_.compare_exchange_strong(kept, made.get()) ? *made.release() : *kept;
  }

 private:
  std::atomic<Value*> value_{nullptr};
};

}  // namespace ballast::host
