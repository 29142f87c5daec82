#pragma once

#include <atomic>
#include <mutex>

namespace ballast::opencl {

// Replaces std::call_once, which on some systems hangs after its action has thrown.
class Once {
 public:
  // Runs `action` unless an earlier one has completed. A thread that arrives meanwhile waits for the outcome.
  template <class Action>
  void run(const Action& action) {
    if (done_.load(std::memory_order_acquire)) return;
    const std::lock_guard lock(mutex_);
    if (done_) return;
    action();
    done_ = true;
  }

 private:
  std::atomic<bool> done_{false};
  std::mutex mutex_;
};

}  // namespace ballast::opencl
