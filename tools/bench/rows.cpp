#include "tools/bench/rows.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "core/call_facts.hpp"
#include "tools/support/output.hpp"
#include "tools/trial/measure.hpp"

namespace ballast::tools {
namespace {

using nlohmann::json;

std::string result_text(const json& result, const std::string& unit) {
  const std::string name = result.at("name");
  if (result.at("outcome") != "right")
    return fmt::format("{} {}: {}", name, text_at(result, "outcome"), text_at(result, "reason"));
  const double speed = result.at("speed");
  std::string text =
      fmt::format("{} {:7.{}f} {} {:>9}", name, speed, speed < 100 ? 2 : 0, unit, duration_text(result.at("seconds")));
  if (result.contains("error")) text += fmt::format(" error {:.0e}", result.at("error").get<double>());
  if (result.contains("setting")) text += fmt::format(" ({})", text_at(result, "setting"));
  if (result.contains("ratio")) text += fmt::format(" ratio {:.2f}", result.at("ratio").get<double>());
  return text;
}

}  // namespace

std::string duration_text(double seconds) {
  if (seconds < 1e-6) return fmt::format("{:.1f} ns", seconds * 1e9);
  if (seconds < 1e-3) return fmt::format("{:.1f} us", seconds * 1e6);
  return seconds < 1 ? fmt::format("{:.2f} ms", seconds * 1e3) : fmt::format("{:.3f} s", seconds);
}

json timing_json(const std::string& name, const Timing& timing, const std::function<double(double)>& speed_of) {
  constexpr std::array outcomes{"right", "wrong", "failed", "absent"};
  json result{{"name", name}, {"outcome", outcomes.at(static_cast<std::size_t>(timing.outcome))}};
  if (timing.outcome != Timing::Outcome::right) {
    result["reason"] = timing.reason;
    return result;
  }
  result.update({{"seconds", timing.seconds},
                 {"speed", speed_of(timing.seconds)},
                 {"spread", timing.spread},
                 {"error", timing.error},
                 {"first_seconds", timing.first_seconds}});
  return result;
}

json measure_row(Lineup& lineup, const Setup& setup, const Problem& problem, const std::vector<std::string>& peers,
                 double seconds) {
  const Call call = problem.call(Memory::host, {});
  const Trial trial([&](Memory memory, const Buffers& buffers) { return problem.call(memory, buffers); });
  const bool shares_cores = setup.backend == "opencl" && lineup.opencl().selected_device().kind == BALLAST_DEVICE_CPU;
  const auto runner = [&](Contender& contender, bool spins) {
    Runner made{&contender.space(), [&contender, &problem] { return contender.bind(problem); }, contender.first_index(),
                spins, contender.computes()};
    if (problem.result_to_host)
      made.before_judging = [&contender, &call] { contender.hand_in_host_result(bytes_of(call.c.type)); };
    return made;
  };
  std::vector<Runner> runners{runner(lineup.ballast(setup), false)};
  for (const std::string& name : peers) {
    runners.push_back(runner(lineup.peer(name, setup), shares_cores && name == "openblas"));
    if (name == "cublas") runners.back().rounding = Rounding::twice;
  }
  const bool in_runs = setup.in_runs || (setup.backend != "opencl" && flop_count(call) < 1e4 && !trial.drifts());

  const std::optional<Index> calls_before = lineup.calls_computed(setup);
  std::vector<Timing> timings = measure(trial, runners, {.seconds = seconds, .calls_per_sample = in_runs ? 1000 : 1});
  Timing& ours = timings.front();
  if (ours.outcome == Timing::Outcome::right && calls_before && calls_before == lineup.calls_computed(setup)) {
    ours = {Timing::Outcome::failed, fmt::format("the report counts no call on {}", setup.backend)};
  }

  const auto speed_of = [&](double time) { return rate_of(call, time).value; };
  json row{{"routine", problem.name()},
           {"size", problem.size()},
           {"flags", problem.flags()},
           {"unit", rate_of(call, 1).unit},
           {"ballast", timing_json("Ballast", ours, speed_of)},
           {"peers", json::array()},
           {"parameters", lineup.parameters_used(setup, problem)}};
  for (std::size_t index = 0; index < peers.size(); ++index)
    add_peer(row, timing_json(peer_title(peers[index]), timings[index + 1], speed_of));
  return row;
}

json job_row(const Job& job, const json& ours) {
  return {{"routine", job.routine},
          {"size", std::to_string(job.order)},
          {"flags", ""},
          {"unit", "GFLOP/s"},
          {"ballast", ours},
          {"peers", json::array()},
          {"parameters", json::array()}};
}

void add_peer(json& row, json theirs) {
  const json& ours = row.at("ballast");
  if (ours.contains("seconds") && theirs.contains("seconds"))
    theirs["ratio"] = theirs.at("seconds").get<double>() / ours.at("seconds").get<double>();
  row["peers"].push_back(theirs);
}

std::string row_text(const json& row) {
  std::string text = fmt::format("  {:<6} {:<14} {:<2}  {}", text_at(row, "routine"), text_at(row, "size"),
                                 text_at(row, "flags"), result_text(row.at("ballast"), row.at("unit")));
  std::set<std::string> sources;
  for (const json& used : row.at("parameters")) sources.insert(text_at(used, "source"));
  if (!sources.empty()) text += fmt::format(" [{}]", fmt::join(sources, ", "));
  for (const json& peer : row.at("peers")) text += " | " + result_text(peer, row.at("unit"));
  return text;
}

}  // namespace ballast::tools
