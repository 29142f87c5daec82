#include "tools/worker/serve.hpp"

#include <iostream>

#include "backends/opencl/model/call_json.hpp"
#include "core/call_facts.hpp"
#include "core/error.hpp"
#include "core/os/child.hpp"
#include "tools/bench/drop_in/job.hpp"
#include "tools/bench/first_call.hpp"
#include "tools/support/output.hpp"
#include "tools/trial/measure.hpp"
#include "tools/trial/opencl_space.hpp"

namespace ballast::tools {
namespace {

using nlohmann::json;

ballast_options worker_options(const DeviceOptions& options) {
  ballast_options abi = abi_options(options);
  abi.strict = BALLAST_SWITCH_ON;
  abi.verify = BALLAST_SWITCH_OFF;
  abi.log = BALLAST_LOG_OFF;
  abi.report = "";
  return abi;
}

class Server {
 public:
  explicit Server(const DeviceOptions& options)
      : options_(options), backend_(own_plugin("opencl"), worker_options(options)) {}

  json answer(const json& request) {
    if (request.at("request") == "time") return time(request);
    if (request.at("request") == "first_call") return time_first_call(options_);
    if (request.at("request") == "job") return time_job(request);
    return backend_.control(request);
  }

 private:
  Runner runner_for(json candidate, const json& request, const json& call) {
    candidate.update({{"request", "prove"},
                      {"family", request.at("family")},
                      {"precision", request.at("precision")},
                      {"calls", json::array({call})}});
    return {&space_, [this, candidate, call]() -> std::function<void()> {
              const json proof = backend_.control(candidate);
              if (proof.at("verdict") != "passed") throw Error(Status::failed, "{}", text_at(proof, "reason"));
              Call queued = on_buffers(call, Memory::opencl, space_.buffers());
              queued.queue = space_.abi_queue();
              return [this, queued] { backend_.run(AbiCall(queued)); };
            }};
  }

  const Trial& trial_for(const json& call) {
    const auto call_on = [&](Memory memory, const Buffers& buffers) { return on_buffers(call, memory, buffers); };
    return trials_.try_emplace(call.dump(), call_on).first->second;
  }

  json time(const json& request) {
    struct Figures {
      std::vector<double> seconds;
      std::vector<double> speeds;
      double spread = 0;
    };
    const json& calls = request.at("calls");
    const auto call_count = static_cast<double>(calls.size());
    const Effort effort{request.at("rounds"), request.at("seconds").get<double>() / call_count};
    std::vector<Figures> figures(request.at("candidates").size());
    for (const json& call : calls) {
      std::vector<Runner> runners;
      for (const json& candidate : request.at("candidates")) runners.push_back(runner_for(candidate, request, call));
      const std::vector<Timing> timings = measure(trial_for(call), runners, effort);
      for (std::size_t index = 0; index < timings.size(); ++index) {
        const Timing& timing = timings[index];
        if (timing.outcome != Timing::Outcome::right) {
          const char* verdict = timing.outcome == Timing::Outcome::wrong ? "wrong" : "failed to run";
          return {{"verdict", verdict},
                  {"reason", fmt::format("{}: at the timed size, {}", verdict, timing.reason)},
                  {"culprit", index}};
        }
        figures[index].seconds.push_back(timing.seconds);
        figures[index].speeds.push_back(rate_of(call, timing.seconds).value);
        figures[index].spread += timing.spread / call_count;
      }
    }
    json reply{{"verdict", "passed"}, {"reason", ""}};
    for (const Figures& each : figures) {
      reply["timings"].push_back({{"seconds", geometric_mean(each.seconds)},
                                  {"spread", each.spread},
                                  {"speed", geometric_mean(each.speeds)},
                                  {"unit", rate_of(calls.front(), 1).unit}});
    }
    return reply;
  }

  DeviceOptions options_;
  OpenedBackend backend_;
  OpenclSpace space_{backend_};
  std::map<std::string, Trial> trials_;
};

}  // namespace

Exit serve(const DeviceOptions& options) {
  become_expendable();
  const Channel parent = Channel::standard_input();
  std::optional<Server> server;
  guarded([&] { server.emplace(options); });  // The driver starts while the parent prepares its first request.
  for (std::string line; std::getline(std::cin, line);) {
    json reply;
    if (!server || guarded([&] { reply = server->answer(json::parse(line)); }) != BALLAST_DONE) {
      reply = {{"verdict", "error"}, {"reason", last_error()}};
    }
    parent.send(json_text(reply) + '\n');
  }
  return Exit::good;
}

}  // namespace ballast::tools
