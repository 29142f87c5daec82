#include "tools/bench/bench.hpp"

#include "backends/opencl/model/call_json.hpp"
#include "core/error.hpp"
#include "tools/bench/drop_in/contest.hpp"
#include "tools/bench/first_call.hpp"
#include "tools/bench/openblas.hpp"
#include "tools/bench/programs/suite.hpp"
#include "tools/bench/rows.hpp"
#include "tools/bench/solvers/solver_rows.hpp"
#include "tools/bench/targets.hpp"
#include "tools/support/named_setup.hpp"
#include "tools/support/size.hpp"
#include "tools/worker/workers.hpp"

namespace ballast::tools {
namespace {

using nlohmann::json;

class Benchmark {
 public:
  Benchmark(const BenchOptions& options, const Output& out) : options_(options), out_(out) {}

  [[nodiscard]] bool all_right() const { return all_right_; }

  std::vector<Group> chosen_groups() {
    const Setup& setup = options_.setup;
    std::vector<Group> groups;
    for (const std::string& name : options_.suites)
      std::ranges::move(suite_groups(name, setup), std::back_inserter(groups));
    ProblemWords words = options_.problems;
    if (options_.suites == std::vector<std::string>{solvers_suite})
      keep_jobs(groups, std::exchange(words.routines, {}));
    if (words.routines.empty() && !groups.empty()) {
      for (Group& group : groups) {
        if (!words.sizes.empty()) resize_jobs(group, read_size(words.sizes.front()).front());
      }
      return groups;
    }
    if (words.routines.empty()) words.routines = {"gemm"};
    expand(words);  // This throws any usage error before a driver is started.
    const bool gpu = setup.backend == "opencl" && lineup(setup).opencl().selected_device().kind == BALLAST_DEVICE_GPU;
    std::vector<std::string> peers{"openblas"};
    if (setup.on_device()) peers.insert(peers.begin(), "clblast");
    if (setup.on_device() && gpu) peers.insert(peers.begin(), "cublas");
    groups.push_back({"", "chosen routines", expand(words, gpu ? 4096 : 1024), peers, {}, setup});
    return groups;
  }

  // The kernel builds take longer than the timings.
  void build_kernels(const std::vector<Group>& groups) {
    std::vector<json> requests;
    for (const Group& group : groups) {
      if (group.setup.backend != "opencl" || !group.setup.variant.empty() ||
          group.setup.device != options_.setup.device)
        continue;
      for (const Problem& problem : group.problems) {
        requests.push_back({{"request", "prove"}, {"calls", json::array({problem.call(Memory::host, {})})}});
      }
    }
    build_ahead(options_.setup, requests);
  }

  json run(const Group& group) {
    const Setup& setup = group.setup;
    json result{{"suite", group.suite},
                {"title", group.title},
                {"backend", setup.backend},
                {"memory", setup.on_device() ? "device" : "host"}};
    std::string place = "the backend " + setup.backend;
    if (setup.backend == "opencl") {
      const ballast_device device = lineup(setup).opencl().selected_device();
      result["device"] = to_json(device);
      place = fmt::format("{} ({}, driver {})", device.name, device.platform, device.driver);
    }
    out_.line("{}, on {}, data in {} memory", group.title, place, text_at(result, "memory"));
    if (group.suite == solvers_suite) {
      add_solvers(group, result);
    } else if (!group.jobs.empty()) {
      add_jobs(group, result);
    } else if (group.problems.empty()) {
      result["first_calls"] = measure_first_calls(lineup(setup).device_options(setup), out_);
      for (const json& call : result["first_calls"]) note_outcome(call);
    } else {
      add_rows(group, result);
    }
    return result;
  }

 private:
  Lineup& lineup(const Setup& setup) { return lineups_.try_emplace(setup.device, setup).first->second; }

  void note_outcome(const json& result) { all_right_ = all_right_ && result.at("outcome") == "right"; }

  std::vector<std::string> present_peers(const Group& group, json& absent) {
    std::vector<std::string> present;
    for (const std::string& name : options_.peers.empty() ? group.peers : options_.peers) {
      if (name == "none") continue;
      const auto load = [&] {
        if ((name == "cusolver") != (group.suite == solvers_suite))
          throw Error(Status::unsupported, "it is no peer for these routines");
        name == "cusolver" ? void(lineup(group.setup).cusolver()) : void(lineup(group.setup).peer(name, group.setup));
      };
      if (guarded(load) == BALLAST_DONE) {
        present.push_back(name);
      } else {
        absent[peer_title(name)] = last_error();
        out_.line("  without {}: {}", peer_title(name), last_error());
      }
    }
    return present;
  }

  void add_rows(const Group& group, json& result) {
    const std::vector<std::string> peers = present_peers(group, result["absent_peers"] = json::object());
    for (const Problem& problem : group.problems)
      add_row(measure_row(lineup(group.setup), group.setup, problem, peers, options_.seconds), result);
    add_verdicts(group, result);
  }

  void add_solvers(const Group& group, json& result) {
    const bool has_peer = !present_peers(group, result["absent_peers"] = json::object()).empty();
    for (const Job& job : group.jobs)
      add_row(measure_solver(lineup(group.setup), group.setup, job, has_peer, options_.seconds), result);
    add_verdicts(group, result);
  }

  void add_jobs(const Group& group, json& result) {
    for (const json& row : run_contest(group, lineup(group.setup).opencl().selected_device())) add_row(row, result);
    add_verdicts(group, result);
  }

  void add_row(const json& row, json& result) {
    result["rows"].push_back(row);
    note_outcome(row.at("ballast"));
    out_.line("{}", row_text(row));
  }

  void add_verdicts(const Group& group, json& result) const {
    const json rows = result.at("rows");
    result["ratios"] = summarise(rows);
    for (const auto& peer : result["ratios"].items()) {
      if (rows.size() == 1) break;
      out_.line("  against {}: geometric mean {:.2f}, least {:.2f}", peer.key(),
                peer.value().at("geometric_mean").get<double>(), peer.value().at("least").get<double>());
    }
    if (group.suite.empty()) return;
    const json& target = result["target"] = judge_target(group, rows);
    out_.line("{}", verdict_text(target));
  }

  const BenchOptions& options_;
  const Output& out_;
  std::map<std::string, Lineup> lineups_;
  bool all_right_ = true;
};

}  // namespace

Exit bench(const CommonOptions& common, BenchOptions options) {
  static_cast<DeviceOptions&>(options.setup) = common;
  const Output out(common.json);
  json results = json::array();
  bool passed = true;
  const bool with_programs = std::erase(options.suites, programs_suite) > 0;
  // With that suite, the words given as routines name programs.
  const auto programs = with_programs
                            ? choose_programs(std::exchange(options.problems.routines, {}), options.problems.sizes)
                            : std::vector<ProgramRow>();
  require_setup_to_bench(common);
  Benchmark benchmark(options, out);
  const auto groups = with_programs && options.suites.empty() ? std::vector<Group>() : benchmark.chosen_groups();
  const json openblas = system_openblas();
  out.line("{}", openblas.is_null() ? "The system has no OpenBLAS" : openblas_text(openblas));
  // The programs run first, while this process holds no device and has set no environment variable.
  if (with_programs) passed = results.emplace_back(run_programs(programs, common, options.programs, out)).at("passed");
  benchmark.build_kernels(groups);
  for (const Group& group : groups) results.push_back(benchmark.run(group));
  passed = passed && benchmark.all_right();
  out.result({{"version", BALLAST_VERSION}, {"openblas", openblas}, {"groups", results}, {"passed", passed}});
  return passed ? Exit::good : Exit::failed;
}

}  // namespace ballast::tools
