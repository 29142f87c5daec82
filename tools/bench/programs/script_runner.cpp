#include "tools/bench/programs/script_runner.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <fstream>

#include "core/embedded_file.hpp"
#include "core/error.hpp"
#include "tools/support/stopwatch.hpp"

namespace ballast {

std::span<const EmbeddedFile> program_scripts();

namespace tools {
namespace {

std::string last_line_of(const std::string& file) {
  std::ifstream stream(file);
  std::string last;
  for (std::string line; std::getline(stream >> std::ws, line);) last = line;
  return last;
}

}  // namespace

ScriptRunner::ScriptRunner() {
  std::signal(SIGCHLD, SIG_DFL);  // were it inherited as ignored, no child's status could be had
  for (const EmbeddedFile& script : program_scripts()) {
    const std::string file = path(std::filesystem::path(script.name).filename().string());
    if (!(std::ofstream(file) << script.text << std::flush))
      throw Error(Status::failed, "cannot write {}: {}", file, std::strerror(errno));
  }
}

ScriptRunner::Reply ScriptRunner::run(std::vector<std::string> command) const {
  const std::string output_file = path("stdout"), error_file = path("stderr");
  std::vector<char*> words(command.size() + 1);
  std::ranges::transform(command, words.begin(), [](std::string& word) { return word.data(); });
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output_file.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, error_file.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);

  const Stopwatch watch;
  pid_t child = 0;
  int status = 0;
  int error = posix_spawnp(&child, words.front(), &actions, nullptr, words.data(), environ);
  if (error == 0 && waitpid(child, &status, 0) < 0) error = errno;
  const double seconds = watch.seconds();
  posix_spawn_file_actions_destroy(&actions);

  if (error != 0) throw Error(Status::failed, "cannot run {}: {}", command.front(), std::strerror(error));
  auto output = nlohmann::json::parse(std::ifstream(output_file), nullptr, false);
  if (status == 0 && output.is_object()) return {std::move(output), seconds};
  const std::string ending = status == 0           ? "printed no result"
                             : WIFSIGNALED(status) ? fmt::format("ended by a signal ({})", strsignal(WTERMSIG(status)))
                                                   : fmt::format("ended with status {}", WEXITSTATUS(status));
  const std::string complaint = last_line_of(error_file);
  throw Error(Status::failed, "{} {}{}{}", command.front(), ending, complaint.empty() ? "" : ": ", complaint);
}

}  // namespace tools
}  // namespace ballast
