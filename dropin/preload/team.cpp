#include "dropin/preload/team.hpp"

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "core/threads.hpp"

namespace ballast::preload {

Index allowed_threads() {
  const Index cores = usable_cores();
  for (const char* variable : {"OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"}) {
    const char* value = std::getenv(variable);
    const Index limit = value != nullptr ? std::atoi(value) : 0;
    if (limit > 0) return std::min(limit, cores);
  }
  return cores;
}

void Team::run(Index most_members, const std::function<void(Team&, Index)>& work) noexcept {
  Team team;
  std::vector<std::thread> helpers;
  std::unique_lock forming(team.mutex_);
  try {
    helpers.reserve(most_members - 1);
    for (Index member = 1; member < most_members; ++member) {
      helpers.push_back(background_thread([&, member] {
        // The size is known once the caller lets go of the lock.
        std::unique_lock(team.mutex_).unlock();
        work(team, member);
      }));
    }
  } catch (const std::exception&) {
    // Those that have started share the work.
  }
  team.size_ = std::ssize(helpers) + 1;
  forming.unlock();
  work(team, 0);
  for (std::thread& helper : helpers) helper.join();
}

void Team::meet(const std::function<void()>& step) {
  std::unique_lock lock(mutex_);
  const Index meeting = meetings_;
  if (++waiting_ < size_) return meeting_ended_.wait(lock, [&] { return meetings_ != meeting; });
  step();
  waiting_ = 0;
  ++meetings_;
  lock.unlock();
  meeting_ended_.notify_all();
}

}  // namespace ballast::preload
