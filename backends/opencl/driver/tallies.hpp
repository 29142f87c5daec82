#pragma once

#include <atomic>
#include <functional>
#include <list>
#include <mutex>

#include "backends/opencl/driver/compute.hpp"
#include "core/integer_work.hpp"

namespace ballast::opencl {

// Only the device knows how many elements of an integer product it has recomputed, and a call on a queue must not wait
// for that. So each plan counts in a small buffer, which is read once the plan has ended. It is thread-safe.
class Tallies {
 public:
  struct Tally {
    compute::buffer buffer;
    std::uint64_t count = 0;  // The buffer held this before the plan, as it is never cleared.
    IntegerWork work{};
    compute::event end{};
  };

  Tally take(const compute::context& context);
  // Takes back a tally whose plan has been enqueued.
  void follow(Tally tally);
  [[nodiscard]] bool has_followed() const { return has_followed_; }
  // Reads the tallies of the plans that have ended, on a queue that is idle.
  void collect(compute::command_queue& queue, const std::function<void(const IntegerWork&)>& tell);
  void release_idle();

 private:
  std::mutex mutex_;
  std::list<Tally> idle_, followed_;
  std::atomic<bool> has_followed_{false};
};

}  // namespace ballast::opencl
