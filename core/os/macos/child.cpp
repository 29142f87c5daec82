#include <fcntl.h>
#include <sys/select.h>
#include <sys/socket.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>

#include "core/os/posix/flavour.hpp"

namespace ballast::posix {
namespace {

std::array<std::atomic<bool>, NSIG> has_arrived{};

// macOS names the terminal's program as the sender of its signals, so they are known only by their kind.
bool is_from_terminal(int number) {
  if (number != SIGINT && number != SIGQUIT && number != SIGWINCH && number != SIGINFO) return false;
  const int terminal = open("/dev/tty", O_RDONLY | O_CLOEXEC);
  if (terminal < 0) return false;
  const bool is_in_foreground = tcgetpgrp(terminal) == getpgrp();
  close(terminal);
  return is_in_foreground;
}

std::optional<ArrivedSignal> take_noted_signal() {
  for (int number = 1; number < NSIG; ++number) {
    if (has_arrived.at(number).exchange(false)) return ArrivedSignal{number, is_from_terminal(number)};
  }
  return std::nullopt;
}

}  // namespace

int make_socket_pair(std::array<int, 2>& ends) {
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) < 0) return -1;
  for (const int end : ends) {
    constexpr int on = 1;
    fcntl(end, F_SETFD, FD_CLOEXEC);
    setsockopt(end, SOL_SOCKET, SO_NOSIGPIPE, &on, sizeof(on));
  }
  return 0;
}

int close_other_files(posix_spawn_file_actions_t& /*files*/) { return POSIX_SPAWN_CLOEXEC_DEFAULT; }

// macOS has no sigtimedwait. So a handler notes the signals, which are unblocked only inside pselect.
std::optional<ArrivedSignal> wait_for_signal(const sigset_t& signals, const timespec* limit) {
  if (const auto signal = take_noted_signal()) return signal;
  struct sigaction noting {};
  noting.sa_handler = [](int number) { has_arrived[number] = true; };
  // macOS drops SIGCHLD while it has no handler, even if it is blocked. So the child may have ended unnoticed.
  struct sigaction before {};
  sigaction(SIGCHLD, &noting, &before);
  if (before.sa_handler != noting.sa_handler) return ArrivedSignal{SIGCHLD, false};
  sigset_t blocked;
  sigprocmask(SIG_BLOCK, nullptr, &blocked);
  for (int number = 1; number < NSIG; ++number) {
    if (sigismember(&signals, number) == 1 && sigaction(number, &noting, nullptr) == 0) sigdelset(&blocked, number);
  }
  if (pselect(0, nullptr, nullptr, nullptr, limit, &blocked) == 0) errno = EAGAIN;
  return take_noted_signal();
}

}  // namespace ballast::posix
