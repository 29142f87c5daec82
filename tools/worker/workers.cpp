#include "tools/worker/workers.hpp"

#include <nlohmann/json.hpp>
#include <optional>
#include <system_error>

#include "core/os/child.hpp"
#include "core/os/threads.hpp"
#include "tools/support/output.hpp"
#include "tools/support/stopwatch.hpp"

namespace ballast::tools {
namespace {

using nlohmann::json;

// The environment is copied before any driver starts. An ICD loader may edit its variables in place, and a child
// process would then find different devices.
const std::vector<std::string> starting_environment = environment();

}  // namespace

std::vector<std::string> own_command(const char* subcommand, const DeviceOptions& device) {
  std::vector<std::string> command{own_program(), subcommand};
  if (!device.device.empty()) command.push_back("--device=" + device.device);
  if (!device.tuning_db.empty()) command.push_back("--tuning-db=" + device.tuning_db);
  if (device.force_defaults) command.emplace_back("--force-defaults");
  return command;
}

class Workers::Worker {
 public:
  // `is_apart` shields the worker from the terminal's interrupt, which would otherwise look like a crash.
  Worker(const DeviceOptions& options, double time_limit, std::vector<std::string> variables)
      : command_{.words = own_command("worker", options), .variables = std::move(variables), .is_apart = true},
        time_limit_(time_limit) {
    // The first setting of a name is the one that counts.
    command_.variables.insert(command_.variables.end(), starting_environment.begin(), starting_environment.end());
    start();
  }

  std::optional<std::size_t> task;  // This is the index of the request that it is answering.

  [[nodiscard]] const Channel& channel() const { return channel_; }

  void send_request(const json& request) {
    if (!process_) start();
    // If the worker has died, that is detected when its reply is read.
    channel_.send(json_text(request) + '\n');
    since_request_ = {};
  }

  std::optional<json> take_reply() {
    const std::optional<std::string> arrived = channel_.receive();
    if (!arrived) return failure("crashed", stop().text());
    received_ += *arrived;
    if (received_.ends_with('\n')) {
      json reply = json::parse(std::exchange(received_, {}));
      // A kernel that misbehaved may have damaged its context or its process.
      if (const std::string verdict = reply.value("verdict", ""); verdict == "wrong" || verdict == "failed to run")
        stop();
      return reply;
    }
    if (since_request_.seconds() < time_limit_) return std::nullopt;
    stop();
    return failure("timed out", fmt::format("no answer in {} s", time_limit_));
  }

  void interrupt() const {
    if (process_) process_->kill();
  }

 private:
  static json failure(const char* verdict, const std::string& detail) {
    return {{"verdict", verdict}, {"reason", fmt::format("{}: {}", verdict, detail)}};
  }

  void start() {
    auto [ours, theirs] = Channel::connected_pair();
    Command command = command_;
    command.input = &theirs.file;
    process_ = std::make_unique<Child>(command);
    channel_ = std::move(ours);
  }

  Ending stop() {
    interrupt();
    received_.clear();
    return std::exchange(process_, nullptr)->wait();
  }

  Command command_;
  double time_limit_;
  Channel channel_;
  std::unique_ptr<Child> process_;
  std::string received_;
  Stopwatch since_request_;
};

Workers::Workers(std::size_t count, const DeviceOptions& options, double time_limit,
                 const std::vector<std::string>& variables) {
  while (workers_.size() < count) workers_.push_back(std::make_unique<Worker>(options, time_limit, variables));
}

// Kills all workers before waiting for any, because a driver takes a while to tear down a context.
Workers::~Workers() {
  for (const auto& worker : workers_) worker->interrupt();
}

json Workers::ask(const json& request) { return ask_all(std::vector<json>(1, request)).front(); }

std::vector<json> Workers::ask_all(const std::vector<json>& requests) {
  constexpr std::chrono::milliseconds between_limit_checks{100};
  std::vector<json> replies(requests.size());
  for (std::size_t sent = 0, answered = 0; answered < requests.size();) {
    std::vector<const Channel*> busy;
    for (const auto& worker : workers_) {
      if (!worker->task && sent < requests.size()) {
        worker->send_request(requests[sent]);
        worker->task = sent++;
      }
      if (worker->task) busy.push_back(&worker->channel());
    }
    Channel::wait_for_any(busy, between_limit_checks);
    for (const auto& worker : workers_) {
      if (auto reply = worker->task ? worker->take_reply() : std::nullopt) {
        replies[*std::exchange(worker->task, std::nullopt)] = *std::move(reply);
        ++answered;
      }
    }
  }
  return replies;
}

void build_ahead(const DeviceOptions& device, const std::vector<json>& requests) {
  constexpr double time_limit = 120;
  constexpr std::size_t fewest_workers = 4;
  const std::size_t count = std::min({static_cast<std::size_t>(usable_cores()), requests.size() / 2, most_workers});
  if (count < fewest_workers) return;
  try {
    Workers(count, device, time_limit).ask_all(requests);
  } catch (const std::system_error&) {
    return;  // The system allows no more processes or files, so the caller builds the rest itself.
  }
}

}  // namespace ballast::tools
