#include "core/os/process.hpp"

#include <sys/prctl.h>
#include <unistd.h>

#include <algorithm>
#include <climits>

#include "core/os/posix/flavour.hpp"

namespace ballast {

std::string own_program() {
  std::array<char, PATH_MAX> path{};
  return {path.data(),
          static_cast<std::size_t>(std::max<ssize_t>(readlink("/proc/self/exe", path.data(), path.size()), 0))};
}

char** posix::variables() { return environ; }

void posix::end_with_parent() { prctl(PR_SET_PDEATHSIG, SIGKILL); }

void posix::forbid_core_file() { prctl(PR_SET_DUMPABLE, 0); }

}  // namespace ballast
