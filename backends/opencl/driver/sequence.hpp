#pragma once

#include <vector>

#include "backends/opencl/driver/compute.hpp"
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

  // Whether the next command comes after `event`, a command of `queue`, without being told to wait for it.
  [[nodiscard]] bool follows(const compute::event& event, cl_command_queue queue) const;

  // `command(queue, wait_list)` enqueues, and gives its event.
  template <class Command>
  const compute::event& add(const Command& command) {
    compute::event event = command(queue_, awaited_);
    if (last_.get() != nullptr) earlier_.push_back(std::move(last_));
    last_ = std::move(event);
    awaited_.clear();
    if (out_of_order_) awaited_.insert(last_);
    return last_;
  }

  // An event that covers everything so far.
  const compute::event& end();
  // As `end`, but it also waits for each earlier command by name, so that it fails if any of them does.
  const compute::event& outcome();
  // The last command's event; null before the first.
  [[nodiscard]] const compute::event& last() const { return last_; }
  // As `end`, and sends the commands to the device, so that another queue may wait for them.
  const compute::event& flush();
  // Waits for everything so far, and throws if any command failed.
  void finish();
  // Throws if any command has failed so far.
  void require_no_failure() const;
  // Waits until the commands have ended, whatever came of them.
  void settle() const noexcept;
  // Puts all later commands of the queue behind these, if it can without waiting, or else waits for them.
  void bar_later_commands() const noexcept;

 private:
  compute::command_queue queue_;
  bool out_of_order_ = false;
  compute::wait_list awaited_;
  std::vector<compute::event> earlier_;
  compute::event last_;
};

}  // namespace ballast::opencl
