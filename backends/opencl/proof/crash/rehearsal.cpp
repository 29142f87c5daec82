#include "backends/opencl/proof/crash/rehearsal.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstring>
#include <vector>

namespace ballast::opencl {
namespace {

std::filesystem::path locate_plugin() noexcept {
  Dl_info info{};
  std::error_code ignored;
  return dladdr(reinterpret_cast<void*>(&locate_plugin), &info) != 0
             ? std::filesystem::canonical(info.dli_fname, ignored)
             : "";
}

// Found while the plugin loads, before the host can leave the folder that a relative path starts from.
const std::filesystem::path& plugin_location = *new std::filesystem::path(locate_plugin());

// The child has none of the host's files or signal settings, and its own process group, which an interrupt from the
// terminal does not reach. Returns an error number.
int spawn_apart(std::vector<std::string> words, int output, pid_t& child) {
  std::vector<char*> arguments(words.size() + 1);
  for (std::size_t index = 0; index < words.size(); ++index) arguments[index] = words[index].data();
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO);
  for (const int unused : {STDIN_FILENO, STDERR_FILENO})
    posix_spawn_file_actions_addopen(&files, unused, "/dev/null", O_RDWR, 0);
  posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);

  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t signals;
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  sigfillset(&signals);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETPGROUP);

  const int error = posix_spawn(&child, arguments[0], &files, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  return error;
}

// 0 also if the host has taken the child's status, or ignores its children.
int wait_for_signal(pid_t child) {
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  return WIFSIGNALED(status) ? WTERMSIG(status) : 0;
}

std::string read_and_close(int file) {
  std::string text(std::max<off_t>(lseek(file, 0, SEEK_END), 0), '\0');
  std::ignore = pread(file, text.data(), text.size(), 0);
  close(file);
  return text;
}

Rehearsal judge(const std::string& output, int signal) {
  using enum Rehearsal::Outcome;
  const auto says = [&](std::string_view words) { return output.find(words) != std::string::npos; };
  if (says(Rehearsal::ended)) return {survived};
  if (!says(Rehearsal::began) || says(Rehearsal::gave_up)) return {unknown, "a child process cannot use the device"};
  switch (signal) {
    case SIGHUP:
    case SIGINT:
    case SIGKILL:
    case SIGQUIT:
    case SIGTERM: return {unknown, fmt::format("a child process was stopped by SIG{}", sigabbrev_np(signal))};
    case SIGALRM: return {fatal, fmt::format("the self-check hangs for over {} s", Rehearsal::time_limit_seconds)};
    case 0: return {fatal, "the self-check crashes its process"};
    default:
      return {fatal, fmt::format("the self-check crashes its process (signal {}, {})", signal, strsignal(signal))};
  }
}

}  // namespace

Rehearsal rehearse(const std::string& request, const std::string& device, const Settings& settings) {
  const std::filesystem::path helper = plugin_location.parent_path() / "ballast-self-check";
  const int output = memfd_create("rehearsal", MFD_CLOEXEC);
  pid_t child = 0;
  const int error = output < 0 ? errno
                    : !helper.is_absolute()
                        ? ENOENT
                        : spawn_apart({helper, plugin_location, device, settings.cache_dir, settings.tuning_db,
                                       settings.force_defaults ? "force-defaults" : "tuned", request},
                                      output, child);
  const int signal = error == 0 ? wait_for_signal(child) : 0;
  const std::string said = read_and_close(output);
  if (error == 0) return judge(said, signal);
  return {Rehearsal::Outcome::unknown, fmt::format("{} does not start: {}", helper.string(), std::strerror(error))};
}

}  // namespace ballast::opencl
