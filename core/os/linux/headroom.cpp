#include "core/os/headroom.hpp"

#include <sys/resource.h>
#include <sys/sysinfo.h>
#include <unistd.h>

#include <fstream>

#include "core/os/linux/cgroups.hpp"
#include "core/os/posix/flavour.hpp"

namespace ballast {

std::uint64_t posix::bytes_counted_against(int resource) {
  std::uint64_t all_pages = 0, data_pages = 0, other = 0;
  std::ifstream usage("/proc/self/statm");
  usage.imbue(std::locale::classic());
  usage >> all_pages >> other >> other >> other >> other >> data_pages;
  return (resource == RLIMIT_AS ? all_pages : data_pages) * sysconf(_SC_PAGESIZE);
}

bool posix::is_far_from_thread_limit(int count) {
  struct sysinfo machine {};
  rlimit limit{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_NPROC, &limit);
  return sysinfo(&machine) == 0 && static_cast<rlim_t>(machine.procs) + count <= limit.rlim_cur;
}

int cores_within_quota(int cores) { return cores_within_cgroups(cores, "/"); }

}  // namespace ballast
