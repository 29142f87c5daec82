#include "tools/conformance/apart.hpp"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <fstream>
#include <system_error>

#include "core/error.hpp"
#include "core/temporary_folder.hpp"

namespace ballast::tools::conformance {
namespace {

constexpr unsigned time_limit_seconds = 1800;

[[noreturn]] void run_child(const std::function<std::string()>& rule, const std::filesystem::path& answer) {
  const rlimit no_core{};
  setrlimit(RLIMIT_CORE, &no_core);
  alarm(time_limit_seconds);
  dup2(STDERR_FILENO, STDOUT_FILENO);  // what a plugin prints must not mix with the JSON
  std::string shown;
  const bool passed = guarded([&] { shown = rule(); }) == BALLAST_DONE;
  std::ofstream(answer) << passed << ' ' << (passed ? shown.c_str() : last_error());
  _exit(0);
}

}  // namespace

Ruling judge_apart(const std::function<std::string()>& rule) {
  const TemporaryFolder folder;
  std::signal(SIGCHLD, SIG_DFL);
  const pid_t child = fork();
  if (child < 0) throw std::system_error(errno, std::generic_category(), "cannot start a process");
  if (child == 0) run_child(rule, folder / "answer");
  int status = 0;
  waitpid(child, &status, 0);
  if (WIFSIGNALED(status)) {
    if (WTERMSIG(status) == SIGALRM) return {false, fmt::format("it hangs for over {} s", time_limit_seconds)};
    return {false, fmt::format("it crashes its process ({})", strsignal(WTERMSIG(status)))};
  }
  Ruling ruling;
  std::ifstream answer(folder / "answer");
  if (!(answer >> ruling.passed)) return {false, "it ends its process"};
  std::getline(answer >> std::ws, ruling.detail, '\0');
  return ruling;
}

}  // namespace ballast::tools::conformance
