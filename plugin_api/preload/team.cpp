#include "preload/team.hpp"

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "support/threads.hpp"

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
  try {
    helpers.reserve(most_members - 1);
    for (Index member = 1; member < most_members; ++member) {
      helpers.push_back(background_thread([&, member] {
        while (team.size() == 0) std::this_thread::yield();
        work(team, member);
      }));
    }
  } catch (const std::exception&) {
    // Those that have started share the work.
  }
  team.size_ = std::ssize(helpers) + 1;
  work(team, 0);
  for (std::thread& helper : helpers) helper.join();
}

}  // namespace ballast::preload
