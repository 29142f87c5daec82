#pragma once

#include <condition_variable>
#include <mutex>

namespace ballast::opencl {

// A call on host memory runs beside the others for as long as the device's memory holds them all. When it does not, the
// call runs alone. Calls on a caller's queue take no turn, since they may wait for anything.
class MemoryTurn {
 public:
  // What the calls on one device share.
  class Order {
    friend class MemoryTurn;

    std::mutex mutex_;
    std::condition_variable changed_;
    int running_ = 0;
    int wanting_all_ = 0;  // these go first, or a stream of small calls would keep them out
  };

  explicit MemoryTurn(Order& order);
  MemoryTurn(const MemoryTurn&) = delete;
  MemoryTurn& operator=(const MemoryTurn&) = delete;
  ~MemoryTurn();

  // Waits until the other calls have ended; the call must hold no memory meanwhile. False if it is alone already.
  bool go_alone();

 private:
  Order& order_;
  bool alone_ = false;
};

}  // namespace ballast::opencl
