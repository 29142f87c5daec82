#include "core/os/threads.hpp"

#include <sched.h>

#include <algorithm>

namespace ballast {

int usable_cores() {
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof(allowed), &allowed) == 0) return CPU_COUNT(&allowed);
  return std::max(static_cast<int>(std::thread::hardware_concurrency()), 1);
}

}  // namespace ballast
