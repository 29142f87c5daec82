#include "core/os/process.hpp"

#include <fcntl.h>
#include <pthread.h>
#include <sys/resource.h>
#include <unistd.h>

#include <bit>
#include <cerrno>
#include <csignal>
#include <cstdlib>

#include "core/os/posix/flavour.hpp"

namespace ballast {

ProcessId process_id() { return getpid(); }

std::uint64_t thread_id() noexcept { return std::bit_cast<std::uint64_t>(pthread_self()); }

std::vector<std::string> own_arguments(int count, char** given) { return {given, given + count}; }

std::optional<std::string> variable(const char* name) {
  const char* const value = std::getenv(name);
  if (value == nullptr) return std::nullopt;
  return value;
}

void set_variable(const char* name, const char* value) { value != nullptr ? setenv(name, value, 1) : unsetenv(name); }

std::vector<std::string> environment() {
  std::vector<std::string> variables;
  for (char** entry = posix::variables(); *entry != nullptr; ++entry) variables.emplace_back(*entry);
  return variables;
}

void on_fork(void (*before)(), void (*in_parent)(), void (*in_child)()) { pthread_atfork(before, in_parent, in_child); }

void become_expendable(std::chrono::seconds time_limit) {
  posix::end_with_parent();
  const rlimit no_core_file{};
  setrlimit(RLIMIT_CORE, &no_core_file);
  alarm(static_cast<unsigned>(time_limit.count()));
}

void abort_process() noexcept { std::abort(); }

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
