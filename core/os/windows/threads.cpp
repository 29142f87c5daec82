#include "core/os/threads.hpp"

#include <algorithm>
#include <bit>

#include "core/os/windows/win32.hpp"

namespace ballast {

// A mask covers one group of up to 64 cores. A process that has not been confined may use every group.
int usable_cores() {
  DWORD_PTR allowed = 0, present = 0;
  if (GetProcessAffinityMask(GetCurrentProcess(), &allowed, &present) != FALSE && allowed != present)
    return std::max(std::popcount(allowed), 1);
  return std::max(static_cast<int>(GetActiveProcessorCount(ALL_PROCESSOR_GROUPS)), 1);
}

// Windows delivers no signal to an existing thread.
std::thread background_thread(std::function<void()> work) { return std::thread(std::move(work)); }

}  // namespace ballast
