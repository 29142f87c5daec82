#include "tools/run/child.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <system_error>
#include <utility>

namespace ballast::tools {
namespace {

int checked(int result, const char* action) {
  if (result < 0) throw std::system_error(errno, std::generic_category(), action);
  return result;
}

// Job control must stop and resume this process too, so its signals are left alone.
sigset_t forwarded_signals() {
  sigset_t signals;
  sigfillset(&signals);
  for (const int signal : {SIGTSTP, SIGTTIN, SIGTTOU}) sigdelset(&signals, signal);
  return signals;
}

// A terminal signals the whole foreground group, but only the session's leader when it hangs up.
bool child_has_it_already(const siginfo_t& signal) {
  return signal.si_code > SI_USER && !(signal.si_signo == SIGHUP && getsid(0) == getpid());
}

}  // namespace

Program::Program(std::span<char* const> words) : words_(words.begin(), words.end()) { words_.push_back(nullptr); }

int Program::take_over() const {
  execvp(words_[0], words_.data());
  const int error = errno;
  fmt::print(stderr, "ballast: cannot run {}: {}\n", words_[0], std::strerror(error));
  return error == ENOENT ? 127 : 126;
}

int Program::run_as_child(const std::function<bool()>& must_end) const {
  const sigset_t signals = forwarded_signals();
  sigset_t inherited_mask;
  sigprocmask(SIG_BLOCK, &signals, &inherited_mask);
  const auto inherited_action = std::signal(SIGCHLD, SIG_DFL);  // ignoring it would discard the child's status
  const pid_t child = checked(fork(), "cannot start a process");
  if (child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);  // the one signal that cannot be forwarded
    std::signal(SIGCHLD, inherited_action);
    sigprocmask(SIG_SETMASK, &inherited_mask, nullptr);
    _exit(take_over());
  }
  int status = 0;
  int ending_signal = SIGTERM;
  while (checked(waitpid(child, &status, WNOHANG), "cannot wait for the program") == 0) {
    constexpr timespec patience{.tv_sec = 1};
    siginfo_t signal{};
    if (sigtimedwait(&signals, &signal, must_end() ? &patience : nullptr) > 0) {
      if (signal.si_signo != SIGCHLD && !child_has_it_already(signal)) kill(child, signal.si_signo);
    } else if (errno == EAGAIN) {
      kill(child, std::exchange(ending_signal, SIGKILL));
    }
  }
  return status;
}

std::string Program::output() const {
  std::array<int, 2> ends{};
  checked(pipe2(ends.data(), O_CLOEXEC), "cannot make a pipe");
  const pid_t child = checked(fork(), "cannot start a process");
  if (child == 0) {
    dup2(ends[1], STDOUT_FILENO);
    dup2(ends[1], STDERR_FILENO);
    _exit(take_over());
  }
  close(ends[1]);
  std::string text;
  std::array<char, 4096> piece{};
  for (ssize_t count = 0; (count = read(ends[0], piece.data(), piece.size())) > 0;) text.append(piece.data(), count);
  close(ends[0]);
  waitpid(child, nullptr, 0);
  return text;
}

int pass_on(int wait_status) {
  if (WIFEXITED(wait_status)) return WEXITSTATUS(wait_status);
  const int signal = WTERMSIG(wait_status);
  prctl(PR_SET_DUMPABLE, 0);  // our core would overwrite the program's
  std::signal(signal, SIG_DFL);
  sigset_t only;
  sigemptyset(&only);
  sigaddset(&only, signal);
  sigprocmask(SIG_UNBLOCK, &only, nullptr);
  std::raise(signal);
  return 128 + signal;
}

}  // namespace ballast::tools
