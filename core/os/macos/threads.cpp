#include "core/os/threads.hpp"

#include <algorithm>

#include "core/os/macos/task.hpp"

namespace ballast {

// macOS has no affinity masks.
int usable_cores() { return std::max(macos::kernel_value<int>("hw.activecpu"), 1); }

}  // namespace ballast
