#include "core/os/headroom.hpp"

#include <sys/resource.h>

#include "core/os/macos/task.hpp"
#include "core/os/posix/flavour.hpp"

namespace ballast {

// The allocator of macOS maps its memory, which RLIMIT_DATA does not count.
std::uint64_t posix::bytes_counted_against(int resource) {
  return resource == RLIMIT_AS ? macos::own_task().pti_virtual_size : 0;
}

bool posix::is_far_from_thread_limit(int count) {
  return macos::own_task().pti_threadnum + count <= macos::kernel_value<int>("kern.num_taskthreads");
}

// macOS has no quota that a process can read.
int cores_within_quota(int cores) { return cores; }

}  // namespace ballast
