#include "core/os/process.hpp"

#include <fcntl.h>
#include <pthread.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>
#include <csignal>
#include <cstdlib>

namespace ballast {

ProcessId process_id() { return getpid(); }

std::string own_program() {
  std::array<char, PATH_MAX> path{};
  return {path.data(),
          static_cast<std::size_t>(std::max<ssize_t>(readlink("/proc/self/exe", path.data(), path.size()), 0))};
}

void set_variable(const char* name, const char* value) { value != nullptr ? setenv(name, value, 1) : unsetenv(name); }

std::vector<std::string> environment() {
  std::vector<std::string> variables;
  for (char** variable = environ; *variable != nullptr; ++variable) variables.emplace_back(*variable);
  return variables;
}

void on_fork(void (*before)(), void (*in_parent)(), void (*in_child)()) { pthread_atfork(before, in_parent, in_child); }

void become_expendable(std::chrono::seconds time_limit) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  const rlimit no_core_file{};
  setrlimit(RLIMIT_CORE, &no_core_file);
  alarm(static_cast<unsigned>(time_limit.count()));
}

void send_output_to_errors() { dup2(STDERR_FILENO, STDOUT_FILENO); }

int become_program(const std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1);
  for (std::size_t index = 0; index < words.size(); ++index) pointers[index] = const_cast<char*>(words[index].c_str());
  execvp(pointers.front(), pointers.data());
  return errno;
}

void alert_supervisor(ProcessId supervisor, const char* file) {
  // The file's folder is removed when the supervisor exits. So if creating the file fails, the ID may belong to another
  // process by now, and no signal is sent.
  if (open(file, O_CREAT | O_WRONLY | O_CLOEXEC, S_IRUSR | S_IWUSR) >= 0) kill(supervisor, SIGCHLD);
}

}  // namespace ballast
