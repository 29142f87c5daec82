#pragma once

#include <array>
#include <boost/container/small_vector.hpp>

#include "backends/opencl/driver/compute.hpp"
#include "ballast/plugin.h"

namespace ballast::opencl {

// An event costs the host about half as much as a launch, so a launch gets one only if it will be used.
enum class Tracking { none, by_event };

// Refers to a command queue without retaining it. On NVIDIA's driver, retaining and releasing a queue costs as much as
// a launch, because the release flushes it.
class BorrowedQueue : public compute::command_queue {
 public:
  explicit BorrowedQueue(cl_command_queue queue) : command_queue(queue, false) {}
  BorrowedQueue(const BorrowedQueue& other) : BorrowedQueue(other.get()) {}
  BorrowedQueue& operator=(const BorrowedQueue& other) {
    get() = other.get();
    return *this;
  }
  ~BorrowedQueue() { get() = nullptr; }
};

inline bool is_out_of_order(const compute::command_queue& queue) {
  return (queue.get_properties() & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0;
}

// Enqueues commands so that they run one after the other, even on an out-of-order queue. The queue must outlive the
// sequence. A short sequence allocates nothing.
class Sequence {
 public:
  using Sizes = std::array<std::size_t, 3>;

  explicit Sequence(const compute::command_queue& queue) : queue_(queue.get()) {}
  // Starts on a caller's queue, after the caller's events.
  explicit Sequence(const ballast_queue& caller);

  [[nodiscard]] const compute::command_queue& queue() const { return queue_; }

  // Makes the next command wait for `event` too, which may be null.
  void wait_for(const compute::event& event);

  // Returns whether the next command is already ordered after `event`, which belongs to a command on `queue`.
  [[nodiscard]] bool follows(const compute::event& event, cl_command_queue queue) const;

  // Adds any command. `command(queue, wait_list)` must enqueue it and return its event.
  template <class Command>
  const compute::event& add(const Command& command) {
    compute::wait_list awaited;
    for (const compute::event& event : awaited_) awaited.insert(event);
    return record(command(queue_, awaited));
  }

  // Adds a kernel whose arguments are set. With Tracking::by_event, `last` then gives its event.
  void launch(cl_kernel kernel, const Sizes& global, const Sizes& local, Tracking tracking);

  // Returns an event that completes after all the commands so far.
  const compute::event& end();
  // Works like `end`, but also puts every earlier event in the wait list, so that the result fails if any of them does.
  const compute::event& outcome();
  // Returns the latest event, or a null event if there has been none.
  [[nodiscard]] const compute::event& last() const { return last_; }
  // Returns an event after which the commands so far have ended, or a null event if they already have. If it cannot
  // create an event, it waits for them.
  const compute::event& last_use() noexcept;
  // Works like `end`, and also flushes the queue, so that another queue may wait for the event.
  const compute::event& flush();
  // Waits for everything so far, and throws if any command with an event failed.
  void finish();
  // Throws if any command with an event has failed so far.
  void require_no_failure() const;
  // Waits until the commands have ended, whether or not they succeeded.
  void settle() noexcept;
  // Makes all later commands on the queue wait for these. If it cannot enqueue a barrier, it blocks until they end.
  void bar_later_commands() noexcept;

 private:
  using Events = boost::container::small_vector<compute::event, 4>;

  const compute::event& record(compute::event event);
  [[nodiscard]] const cl_event* awaited_handles() const { return awaited_.empty() ? nullptr : &awaited_.front().get(); }

  BorrowedQueue queue_;
  bool out_of_order_ = false;
  bool has_untracked_tail_ = false;  // Commands without an event have followed `last_`.
  Events awaited_;
  Events earlier_;
  compute::event last_;
};

}  // namespace ballast::opencl
