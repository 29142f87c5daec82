#pragma once

#include <condition_variable>
#include <mutex>

namespace ballast::opencl {

// Lets calls on host memory run concurrently while device memory holds them all; a call that does not fit runs alone.
// Calls on a caller's queue do not take part, since they may wait for any event.
class MemoryTurn {
 public:
  // Holds the state that the calls on one device share.
  class Order {
    friend class MemoryTurn;

    std::mutex mutex_;
    std::condition_variable changed_;
    int running_ = 0;
    // This counts the calls that need to run alone. They go first, or small calls could starve them.
    int wanting_all_ = 0;
  };

  explicit MemoryTurn(Order& order);
  MemoryTurn(const MemoryTurn&) = delete;
  MemoryTurn& operator=(const MemoryTurn&) = delete;
  ~MemoryTurn();

  // Waits until the other calls have ended; this call must hold no device memory meanwhile. Returns false if it already
  // runs alone.
  bool go_alone();

 private:
  Order& order_;
  bool alone_ = false;
};

}  // namespace ballast::opencl
