#include "core/os/child.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <system_error>

#include "core/os/posix/flavour.hpp"

namespace ballast {
namespace {

int checked(int result, const char* action) {
  if (result < 0) throw std::system_error(errno, std::generic_category(), action);
  return result;
}

std::vector<char*> c_strings(const std::vector<std::string>& texts) {
  std::vector<char*> pointers(texts.size() + 1);
  for (std::size_t index = 0; index < texts.size(); ++index) pointers[index] = const_cast<char*>(texts[index].c_str());
  return pointers;
}

Ending ending_of(int status) {
  using enum Ending::Cause;
  if (!WIFSIGNALED(status)) return {exit, WEXITSTATUS(status)};
  switch (const int signal = WTERMSIG(status)) {
    case SIGABRT: return {abort, signal};
    case SIGALRM: return {time_limit, signal};
    case SIGHUP:
    case SIGINT:
    case SIGKILL:
    case SIGQUIT:
    case SIGTERM: return {interrupted, signal};
    default: return {crash, signal};
  }
}

// Job control must stop and resume this process too, so its signals are left alone.
sigset_t forwarded_signals() {
  sigset_t signals;
  sigfillset(&signals);
  for (const int signal : {SIGTSTP, SIGTTIN, SIGTTOU}) sigdelset(&signals, signal);
  return signals;
}

// Returns whether the terminal has sent the signal to the child too. A terminal signals the whole foreground process
// group, except that a hangup goes only to the session leader.
bool child_has_it_already(const posix::ArrivedSignal& signal) {
  return signal.is_from_terminal && !(signal.number == SIGHUP && getsid(0) == getpid());
}

}  // namespace

std::string Ending::text() const {
  const std::string number = std::to_string(code);
  return cause == Cause::exit ? "exit status " + number : "signal " + number + ", " + strsignal(code);
}

std::pair<Channel, Channel> Channel::connected_pair() {
  std::array<int, 2> ends{};
  checked(posix::make_socket_pair(ends), "cannot make a socket");
  return {Channel{File(ends[0])}, Channel{File(ends[1])}};
}

Channel Channel::standard_input() { return {File(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0))}; }

void Channel::send(std::string_view text) const { ::send(file.descriptor(), text.data(), text.size(), MSG_NOSIGNAL); }

std::optional<std::string> Channel::receive() const {
  std::string text(std::size_t{1} << 16, '\0');
  const ssize_t count = recv(file.descriptor(), text.data(), text.size(), MSG_DONTWAIT);
  if (count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR)) return std::nullopt;
  return text.substr(0, std::max<ssize_t>(count, 0));
}

void Channel::wait_for_any(std::span<const Channel* const> channels, std::chrono::milliseconds limit) {
  std::vector<pollfd> watched;
  watched.reserve(channels.size());
  for (const Channel* channel : channels) watched.push_back({channel->file.descriptor(), POLLIN, 0});
  poll(watched.data(), static_cast<nfds_t>(watched.size()), static_cast<int>(limit.count()));
}

Child::Child(const Command& command) {
  const std::vector<char*> words = c_strings(command.words), variables = c_strings(command.variables);
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  // The given files are duplicated first. If the host has closed its standard streams, those files may have the
  // descriptors 0 to 2, which opening /dev/null would overwrite.
  const std::array streams{command.input, command.output, command.errors};
  for (const bool is_given : {true, false}) {
    for (int number = 0; number < std::ssize(streams); ++number) {
      const File* const stream = streams.at(number);
      if (is_given && stream != nullptr) posix_spawn_file_actions_adddup2(&files, stream->descriptor(), number);
      if (!is_given && stream == nullptr) posix_spawn_file_actions_addopen(&files, number, "/dev/null", O_RDWR, 0);
    }
  }
  const int closing = posix::close_other_files(files);

  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t signals;
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  sigfillset(&signals);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  posix_spawnattr_setflags(&attributes, static_cast<short>(POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF | closing |
                                                           (command.is_apart ? POSIX_SPAWN_SETPGROUP : 0)));

  const int error = posix_spawnp(&process_, words.front(), &files, &attributes, words.data(), variables.data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot run " + command.words.front());
}

Child::~Child() {
  kill();
  wait();
}

void Child::kill() const {
  if (process_ != 0) ::kill(process_, SIGKILL);
}

Ending Child::wait() {
  int status = 0;
  while (process_ != 0 && waitpid(process_, &status, 0) < 0 && errno == EINTR) continue;
  process_ = 0;
  return ending_of(status);
}

Ending Child::supervise(const std::vector<std::string>& words, const std::function<int(int)>& cannot_run,
                        const std::function<bool()>& must_end) {
  const sigset_t signals = forwarded_signals();
  sigset_t inherited_mask;
  sigprocmask(SIG_BLOCK, &signals, &inherited_mask);
  const auto inherited_action = std::signal(SIGCHLD, SIG_DFL);
  Child child(checked(fork(), "cannot start a process"));
  if (child.process_ == 0) {
    // SIGKILL cannot be forwarded.
    posix::end_with_parent();
    std::signal(SIGCHLD, inherited_action);
    sigprocmask(SIG_SETMASK, &inherited_mask, nullptr);
    _exit(cannot_run(become_program(words)));
  }
  int status = 0;
  int ending_signal = SIGTERM;
  while (checked(waitpid(child.process_, &status, WNOHANG), "cannot wait for the program") == 0) {
    constexpr timespec patience{.tv_sec = 1};
    if (const auto signal = posix::wait_for_signal(signals, must_end() ? &patience : nullptr)) {
      if (signal->number != SIGCHLD && !child_has_it_already(*signal)) ::kill(child.process_, signal->number);
    } else if (errno == EAGAIN) {
      ::kill(child.process_, std::exchange(ending_signal, SIGKILL));
    }
  }
  child.process_ = 0;
  return ending_of(status);
}

void keep_childrens_statuses() { std::signal(SIGCHLD, SIG_DFL); }

int pass_on(Ending ending) {
  if (ending.cause == Ending::Cause::exit) return ending.code;
  // Our core file would overwrite the program's.
  posix::forbid_core_file();
  std::signal(ending.code, SIG_DFL);
  sigset_t only;
  sigemptyset(&only);
  sigaddset(&only, ending.code);
  sigprocmask(SIG_UNBLOCK, &only, nullptr);
  std::raise(ending.code);
  return 128 + ending.code;
}

}  // namespace ballast
