#include <fcntl.h>
#include <sys/select.h>
#include <sys/socket.h>

#include <atomic>
#include <cerrno>

#include "core/os/posix/flavour.hpp"

namespace ballast::posix {
namespace {

enum class Sender { nobody, process, terminal };
std::array<std::atomic<Sender>, NSIG> senders{};

std::optional<ArrivedSignal> take_noted_signal() {
  for (int number = 1; number < NSIG; ++number) {
    const Sender sender = senders.at(number).exchange(Sender::nobody);
    if (sender != Sender::nobody) return ArrivedSignal{number, sender == Sender::terminal};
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
  noting.sa_flags = SA_SIGINFO;
  noting.sa_sigaction = [](int number, siginfo_t* signal, void* /*context*/) {
    senders[number] = signal->si_pid == 0 ? Sender::terminal : Sender::process;
  };
  sigset_t blocked;
  sigprocmask(SIG_BLOCK, nullptr, &blocked);
  for (int number = 1; number < NSIG; ++number) {
    if (sigismember(&signals, number) == 1 && sigaction(number, &noting, nullptr) == 0) sigdelset(&blocked, number);
  }
  if (pselect(0, nullptr, nullptr, nullptr, limit, &blocked) == 0) errno = EAGAIN;
  return take_noted_signal();
}

}  // namespace ballast::posix
