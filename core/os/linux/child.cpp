#include <sys/socket.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>

#include "core/os/library.hpp"
#include "core/os/posix/flavour.hpp"

namespace ballast::posix {

int make_socket_pair(std::array<int, 2>& ends) {
  return socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data());
}

// The C library has a call for this from glibc 2.34. It is looked up, so that one build runs on older ones too.
int close_other_files(posix_spawn_file_actions_t& files) {
  using CloseFrom = int(posix_spawn_file_actions_t*, int);
  if (auto* const close_from = reinterpret_cast<CloseFrom*>(first_symbol("posix_spawn_file_actions_addclosefrom_np"))) {
    close_from(&files, STDERR_FILENO + 1);
    return 0;
  }
  std::error_code ignored;
  for (const std::filesystem::path& entry : std::filesystem::directory_iterator("/proc/self/fd", ignored)) {
    const int descriptor = std::atoi(entry.filename().c_str());
    if (descriptor > STDERR_FILENO) posix_spawn_file_actions_addclose(&files, descriptor);
  }
  return 0;
}

std::optional<ArrivedSignal> wait_for_signal(const sigset_t& signals, const timespec* limit) {
  siginfo_t signal{};
  if (sigtimedwait(&signals, &signal, limit) <= 0) return std::nullopt;
  return ArrivedSignal{signal.si_signo, signal.si_code > SI_USER};
}

}  // namespace ballast::posix
