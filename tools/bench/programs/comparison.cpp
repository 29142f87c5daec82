#include "tools/bench/programs/comparison.hpp"

#include <fstream>

#include "core/error.hpp"
#include "tools/bench/programs/rounds.hpp"
#include "tools/support/output.hpp"
#include "tools/support/stopwatch.hpp"

namespace ballast::tools {
namespace {

using nlohmann::json;

// Is thrown when a row cannot be timed, and says why.
class NoFigure : public std::runtime_error {
 public:
  NoFigure(const char* outcome, const std::string& reason) : std::runtime_error(reason), outcome_(outcome) {}
  [[nodiscard]] const char* outcome() const { return outcome_; }

 private:
  const char* outcome_;
};

// An empty launcher runs the program alone.
ProgramTimes run_once(const ProgramComparison& comparison, const ProgramRow& row, std::vector<std::string> launcher) {
  const std::string side = launcher.empty() ? "alone" : "under Ballast";
  if (!launcher.empty()) launcher.emplace_back("--");
  launcher.insert(launcher.end(), {comparison.python, comparison.runner.path(row.script->file), row.name,
                                   std::to_string(row.order), std::to_string(row.warm_calls())});
  try {
    const auto [output, process_seconds] = ScriptRunner::run(launcher);
    if (output.contains("wrong")) throw NoFigure("wrong", side + ", " + text_at(output, "wrong"));
    const auto calls = output.at("seconds").get<std::vector<double>>();
    return {process_seconds, calls.at(0), median_of({calls.begin() + 1, calls.end()})};
  } catch (const Error& error) {
    throw NoFigure("failed", side + ", " + error.what());
  }
}

Rounds run_rounds(const ProgramComparison& comparison, const ProgramRow& row) {
  constexpr int least_rounds = 3;
  constexpr std::size_t most_rounds = 15;
  constexpr double most_extra_seconds = 30;
  Rounds rounds;
  const auto add_round = [&] {
    // Each side goes first in every other round, so that a drift in the machine's speed favours neither.
    const bool alone_first = rounds.alone.size() % 2 == 0;
    if (alone_first) rounds.alone.push_back(run_once(comparison, row, {}));
    rounds.ballast.push_back(run_once(comparison, row, comparison.ballast_run));
    if (!alone_first) rounds.alone.push_back(run_once(comparison, row, {}));
  };
  const bool fixed = comparison.fixed_rounds > 0;
  for (int round = 0; round < (fixed ? comparison.fixed_rounds : least_rounds); ++round) add_round();
  const Stopwatch extra;
  while (!fixed && !rounds.is_settled() && rounds.alone.size() < most_rounds && extra.seconds() < most_extra_seconds)
    add_round();
  return rounds;
}

// Gets the report from an untimed run, because reporting changes the path of small calls and adds a waiting parent
// process. This run comes last, when `auto` has stored its costs and routes every call as it did in the timed runs.
json report_of(const ProgramComparison& comparison, const ProgramRow& row) {
  const std::string file = comparison.runner.path("report.json");
  std::vector<std::string> launcher = comparison.ballast_run;
  launcher.push_back("--report=" + file);
  run_once(comparison, row, launcher);
  return json::parse(std::ifstream(file));
}

json side_json(const std::vector<ProgramTimes>& side) {
  const auto times_json = [](const ProgramTimes& times) {
    return json{{"process", times.process}, {"first", times.first}, {"warm", times.warm}};
  };
  json result = times_json(Rounds::medians(side));
  for (const ProgramTimes& times : side) result["rounds"].push_back(times_json(times));
  return result;
}

}  // namespace

json ProgramComparison::measure(const ProgramRow& row) const {
  json result{{"program", row.name}, {"size", row.order}, {"warm_calls", row.warm_calls()}};
  try {
    const Rounds rounds = run_rounds(*this, row);
    const json report = report_of(*this, row);
    const json alone = side_json(rounds.alone), ballast = side_json(rounds.ballast);
    result.update({{"outcome", "right"},
                   {"alone", alone},
                   {"ballast", ballast},
                   {"met", rounds.meets_target()},
                   {"settled", rounds.is_settled()}});
    for (const char* part : {"process", "first", "warm"})
      result["ratios"][part] = alone.at(part).get<double>() / ballast.at(part).get<double>();
    for (const char* field : {"calls", "stayed_on_cpu", "fallbacks"}) result[field] = report.at(field);
  } catch (const NoFigure& failure) {
    result.update({{"outcome", failure.outcome()}, {"reason", failure.what()}});
  }
  return result;
}

}  // namespace ballast::tools
