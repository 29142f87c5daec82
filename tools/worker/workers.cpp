#include "tools/worker/workers.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <optional>

#include "tools/support/output.hpp"
#include "tools/support/stopwatch.hpp"

namespace ballast::tools {
namespace {

using nlohmann::json;

// Taken before any driver starts: an ICD loader may edit its variables in place, and a child would find other devices.
const std::vector<std::string> starting_environment = [] {
  std::vector<std::string> variables;
  for (char** variable = environ; *variable != nullptr; ++variable) variables.emplace_back(*variable);
  return variables;
}();

std::vector<char*> c_strings(std::vector<std::string>& texts) {
  std::vector<char*> pointers(texts.size() + 1);
  std::transform(texts.begin(), texts.end(), pointers.begin(), [](std::string& text) { return text.data(); });
  return pointers;
}

}  // namespace

class Workers::Worker {
 public:
  Worker(const DeviceOptions& options, double time_limit, std::vector<std::string> variables)
      : environment_(std::move(variables)), time_limit_(time_limit) {
    command_ = {std::filesystem::read_symlink("/proc/self/exe"), "worker"};
    if (!options.device.empty()) command_.push_back("--device=" + options.device);
    if (!options.tuning_db.empty()) command_.push_back("--tuning-db=" + options.tuning_db);
    if (options.force_defaults) command_.emplace_back("--force-defaults");
    // The first setting of a name is the one that counts.
    environment_.insert(environment_.end(), starting_environment.begin(), starting_environment.end());
    start();
  }
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker() { stop(); }

  std::optional<std::size_t> task;  // the index of the request that it is answering

  [[nodiscard]] int socket() const { return socket_; }

  void send_request(const json& request) {
    if (process_ == 0) start();
    const std::string line = json_text(request) + '\n';
    send(socket_, line.data(), line.size(), MSG_NOSIGNAL);  // a worker that has died shows when its reply is read
    since_request_ = {};
  }

  std::optional<json> take_reply() {
    std::array<char, 1 << 16> bytes{};
    const ssize_t count = recv(socket_, bytes.data(), bytes.size(), MSG_DONTWAIT);
    if (count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR)) {
      const int status = stop();
      return failure("crashed", WIFSIGNALED(status) ? strsignal(WTERMSIG(status))
                                                    : fmt::format("exit status {}", WEXITSTATUS(status)));
    }
    received_.append(bytes.data(), std::max<ssize_t>(count, 0));
    if (received_.ends_with('\n')) {
      json reply = json::parse(std::exchange(received_, {}));
      // A kernel that misbehaved may have damaged its context or its process.
      if (reply.at("verdict") == "wrong" || reply.at("verdict") == "failed to run") stop();
      return reply;
    }
    if (since_request_.seconds() < time_limit_) return std::nullopt;
    stop();
    return failure("timed out", fmt::format("no answer in {} s", time_limit_));
  }

  void interrupt() const {
    if (process_ != 0) kill(process_, SIGKILL);
  }

 private:
  static json failure(const char* verdict, const std::string& detail) {
    return {{"verdict", verdict}, {"reason", fmt::format("{}: {}", verdict, detail)}};
  }

  // The socket is the child's standard input. What drivers print is dropped, and a process group of its own keeps a
  // terminal's interrupt from looking like a crash.
  void start() {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
      throw std::system_error(errno, std::generic_category(), "cannot make a socket");
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    const int error = posix_spawn(&process_, command_.front().c_str(), &actions, &attributes,
                                  c_strings(command_).data(), c_strings(environment_).data());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    socket_ = ends[0];
    if (error == 0) return;
    close(socket_);
    process_ = 0;
    throw std::system_error(error, std::generic_category(), "cannot start " + command_.front());
  }

  int stop() {
    int status = 0;
    if (process_ == 0) return status;
    interrupt();
    waitpid(std::exchange(process_, 0), &status, 0);
    close(socket_);
    received_.clear();
    return status;
  }

  std::vector<std::string> command_;
  std::vector<std::string> environment_;
  double time_limit_;
  pid_t process_ = 0;
  int socket_ = -1;
  std::string received_;
  Stopwatch since_request_;
};

Workers::Workers(std::size_t count, const DeviceOptions& options, double time_limit,
                 const std::vector<std::string>& variables) {
  while (workers_.size() < count) workers_.push_back(std::make_unique<Worker>(options, time_limit, variables));
}

// A driver takes a while to tear a context down, so all go at once.
Workers::~Workers() {
  for (const auto& worker : workers_) worker->interrupt();
}

json Workers::ask(const json& request) { return ask_all(std::vector<json>(1, request)).front(); }

std::vector<json> Workers::ask_all(const std::vector<json>& requests) {
  constexpr int milliseconds_between_limit_checks = 100;
  std::vector<json> replies(requests.size());
  for (std::size_t sent = 0, answered = 0; answered < requests.size();) {
    std::vector<pollfd> busy;
    for (const auto& worker : workers_) {
      if (!worker->task && sent < requests.size()) {
        worker->send_request(requests[sent]);
        worker->task = sent++;
      }
      if (worker->task) busy.push_back({worker->socket(), POLLIN, 0});
    }
    poll(busy.data(), busy.size(), milliseconds_between_limit_checks);
    for (const auto& worker : workers_) {
      if (auto reply = worker->task ? worker->take_reply() : std::nullopt) {
        replies[*std::exchange(worker->task, std::nullopt)] = *std::move(reply);
        ++answered;
      }
    }
  }
  return replies;
}

}  // namespace ballast::tools
