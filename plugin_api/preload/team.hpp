// Threads that work together for the length of one call, so that there is nothing for a fork or an exit to trip over.
#pragma once

#include <atomic>
#include <functional>
#include <thread>

#include "ballast/view.hpp"

namespace ballast::preload {

// The process's cores, or fewer if the user has limited the threads of a BLAS.
Index allowed_threads();

class Team {
 public:
  // Calls `work` with the number of each member. The caller is member 0, and works alone if no thread can start.
  static void run(Index most_members, const std::function<void(Team&, Index)>& work) noexcept;

  [[nodiscard]] Index size() const { return size_; }
  [[nodiscard]] Range share_of(Index count, Index member) const {
    return {count * member / size(), count * (member + 1) / size()};
  }

  // Once all have come, member 0 takes `step` while the others wait. Meetings are microseconds apart, which is less
  // than a sleeping thread needs to wake.
  void meet(Index member, const auto& step) {
    const Index meeting = meetings_;
    if (member != 0) {
      ++waiting_;
      while (meetings_ == meeting) std::this_thread::yield();
      return;
    }
    while (waiting_ < size() - 1) std::this_thread::yield();
    step();
    waiting_ = 0;
    ++meetings_;
  }

 private:
  std::atomic<Index> size_{0};  // 0 until all have started
  alignas(64) std::atomic<Index> waiting_{0};
  alignas(64) std::atomic<Index> meetings_{0};
};

}  // namespace ballast::preload
