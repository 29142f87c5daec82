#pragma once

#include <array>
#include <boost/container/small_vector.hpp>

#include "backends/opencl/driver/compute.hpp"
#include "ballast/plugin.h"

namespace ballast::opencl {

// An event costs the host about half as much as a launch, so a launch gets one only where something will look at it.
enum class Tracking { none, by_event };

// A queue that someone else keeps alive. To retain and release one costs NVIDIA's driver as much as a launch, because a
// release flushes.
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

// Commands that run one after the other, on an out-of-order queue too. The queue must outlive the sequence. A short
// sequence allocates nothing.
class Sequence {
 public:
  using Sizes = std::array<std::size_t, 3>;

  explicit Sequence(const compute::command_queue& queue) : queue_(queue.get()) {}
  // Starts on a caller's queue, after the caller's events.
  explicit Sequence(const ballast_queue& caller);

  [[nodiscard]] const compute::command_queue& queue() const { return queue_; }

  // Makes the next command wait for `event` too, which may be null.
  void wait_for(const compute::event& event);

  // Whether the next command comes after `event`, a command of `queue`, without being told to wait for it.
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

  // An event that covers everything so far.
  const compute::event& end();
  // As `end`, but it also waits for each earlier event by name, so that it fails if any of their commands does.
  const compute::event& outcome();
  // The latest event. It is null before the first.
  [[nodiscard]] const compute::event& last() const { return last_; }
  // An event after which the commands so far have ended, or null if they have. It waits if it cannot make one.
  const compute::event& last_use() noexcept;
  // As `end`, and sends the commands to the device, so that another queue may wait for them.
  const compute::event& flush();
  // Waits for everything so far, and throws if any command with an event failed.
  void finish();
  // Throws if any command with an event has failed so far.
  void require_no_failure() const;
  // Waits until the commands have ended, whatever came of them.
  void settle() noexcept;
  // Puts all later commands of the queue behind these, if it can without waiting, or else waits for them.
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
