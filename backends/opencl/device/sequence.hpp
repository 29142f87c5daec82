#pragma once

#include "backends/opencl/device/compute.hpp"
#include "ballast/plugin.h"

namespace ballast::opencl {

// Commands that run one after the other, on an out-of-order queue too.
class Sequence {
 public:
  explicit Sequence(compute::command_queue queue) : queue_(std::move(queue)) {}
  // On a caller's queue, after the caller's events.
  explicit Sequence(const ballast_queue& caller);

  [[nodiscard]] const compute::command_queue& queue() const { return queue_; }

  // The next command also waits for `event`, which may be null.
  void wait_for(const compute::event& event);

  // `command(queue, wait_list)` enqueues, and gives its event.
  template <class Command>
  const compute::event& add(const Command& command) {
    last_ = command(queue_, awaited_);
    awaited_.clear();
    if (out_of_order_) awaited_.insert(last_);
    return last_;
  }

  // An event that covers everything so far.
  const compute::event& end();
  // The last command's event; null before the first.
  [[nodiscard]] const compute::event& last() const { return last_; }
  // Waits for everything so far, and throws if the last command failed.
  void finish();

 private:
  compute::command_queue queue_;
  bool out_of_order_ = false;
  compute::wait_list awaited_;
  compute::event last_;
};

}  // namespace ballast::opencl
