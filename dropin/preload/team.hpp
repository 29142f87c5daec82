// Threads that work together for the length of one call, so that there is nothing for a fork or an exit to trip over.
// A member that waits sleeps: a BLAS's idle threads spin, and one that yields to them loses a whole time slice.
#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>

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

  // The last member to come takes `step`, and then all go on.
  void meet(const std::function<void()>& step);

 private:
  std::mutex mutex_;
  std::condition_variable meeting_ended_;
  Index size_ = 0;
  Index waiting_ = 0;
  Index meetings_ = 0;
};

}  // namespace ballast::preload
