#include "tools/bench/programs/suite.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/error.hpp"
#include "tools/bench/openblas.hpp"
#include "tools/bench/programs/comparison.hpp"
#include "tools/bench/programs/rounds.hpp"
#include "tools/bench/rows.hpp"
#include "tools/bench/targets.hpp"
#include "tools/worker/workers.hpp"

namespace ballast::tools {
namespace {

using nlohmann::json;

// Asks a child process for the device, so that this process holds no driver while the programs run.
json device_for_programs(const DeviceOptions& options) {
  std::vector<std::string> command = own_command("info", options);
  command.emplace_back("--json");
  const json info = ScriptRunner::run(command).output;
  for (const json& device : info.at("devices")) {
    if (device.at("selected")) return device;
  }
  return nullptr;
}

// The script's imports also warm the file cache, which the first timed process would otherwise have to do.
json describe_python(const ScriptRunner& runner, const std::string& python, const std::vector<ProgramRow>& rows) {
  std::vector<std::string> command{python, runner.path("describe_python.py"), numpy_script.module};
  if (std::ranges::count(rows, &scikit_learn_script, &ProgramRow::script) > 0)
    command.emplace_back(scikit_learn_script.module);
  return ScriptRunner::run(command).output;
}

// Returns a message that says what to install, or an empty string if nothing is missing.
std::string missing_packages(const json& python) {
  std::vector<std::string> packages;
  for (const Script& script : {numpy_script, scikit_learn_script}) {
    if (python.at("modules").value(script.module, json("not needed")).is_null()) packages.emplace_back(script.package);
  }
  if (packages.empty()) return "";
  return fmt::format("{0} lacks {1}; run: {0} -m pip install {2}", text_at(python, "executable"),
                     fmt::join(packages, " and "), fmt::join(packages, " "));
}

void print_heading(const json& python, const json& device, const Output& out) {
  std::string versions = "Python " + text_at(python, "version");
  for (const auto& module : python.at("modules").items()) {
    if (module.value().is_string()) versions += fmt::format(", {} {}", module.key(), module.value().get<std::string>());
  }
  out.line("whole programs, on {}; the OpenCL device is {}", versions,
           device.is_null() ? "absent" : text_at(device, "name"));
  for (const json& openblas : python.at("openblas")) out.line("  {}", openblas_text(openblas));
  out.line("  {:<16}{:>28}{:>28}{:>28}", "", "whole process", "first call", "warm call");
  const std::string columns = fmt::format("{:>11}{:>10}{:>7}", "alone", "Ballast", "ratio");
  out.line("  {0:<16}{1}{1}{1}  rounds  target  calls", "", columns);
}

std::string program_text(const json& row) {
  std::string text = fmt::format("  {:<11}{:>5}", text_at(row, "program"), row.at("size").get<Index>());
  if (row.at("outcome") != "right")
    return fmt::format("{}  {}: {}", text, text_at(row, "outcome"), text_at(row, "reason"));
  for (const char* part : {"process", "first", "warm"}) {
    text += fmt::format("{:>11}{:>10}{:>7.2f}", duration_text(row.at("alone").at(part)),
                        duration_text(row.at("ballast").at(part)), row.at("ratios").at(part).get<double>());
  }
  std::vector<std::string> places;
  for (const auto& backend : row.at("calls").items()) {
    if (backend.value() > 0) places.push_back(fmt::format("{} {}", backend.key(), backend.value().get<Index>()));
  }
  if (places.empty()) places.emplace_back("none counted");
  if (!row.at("fallbacks").empty()) places.emplace_back("with fallbacks");
  return fmt::format("{}  {:>6}  {:<6}  {}{}", text, row.at("alone").at("rounds").size(),
                     row.at("met") ? "met" : "MISSED", fmt::join(places, ", "),
                     row.at("settled") ? "" : "; the verdict is not settled");
}

}  // namespace

json judge_programs(const json& rows, bool has_gpu) {
  constexpr double least_gain = 10;
  json no_slower = true, gains;
  for (const json& row : rows) {
    if (row.at("outcome") != "right") {
      if (no_slower == true) no_slower = nullptr;
      continue;
    }
    if (!row.at("met")) no_slower = false;
    if (has_gpu && row.at("program") == "matmul" && row.at("size") == largest_program_order)
      gains = row.at("ratios").at("warm") >= least_gain;
  }
  return {{{"text", fmt::format("each whole process at least {}x as fast as alone, or within {:.0f} ms",
                                Rounds::least_ratio, Rounds::tolerated_seconds * 1e3)},
           {"met", no_slower}},
          {{"text", fmt::format("with a GPU, a warm matmul {} at least {:.0f}x", largest_program_order, least_gain)},
           {"met", gains}}};
}

json run_programs(const std::vector<ProgramRow>& rows, const DeviceOptions& device, const ProgramOptions& options,
                  const Output& out) {
  const ScriptRunner runner;
  const json python = describe_python(runner, options.python, rows);
  const std::string missing = missing_packages(python);
  const auto can_run = [&](const ProgramRow& row) { return python.at("modules").at(row.script->module).is_string(); };
  if (std::ranges::none_of(rows, can_run)) throw Error(Status::failed, "{}", missing);
  const json selected = device_for_programs(device);
  print_heading(python, selected, out);

  // This runs the interpreter's own executable, because the given command may be a slow wrapper.
  ProgramComparison comparison{runner, python.at("executable"), own_command("run", device), options.rounds};
  if (!options.backend.empty()) comparison.ballast_run.push_back("--backend=" + options.backend);
  json results = json::array();
  bool passed = true;
  for (const ProgramRow& row : rows) {
    const json absent{{"program", row.name}, {"size", row.order}, {"outcome", "absent"}, {"reason", missing}};
    const json& result = results.emplace_back(can_run(row) ? comparison.measure(row) : absent);
    passed = passed && (result.at("outcome") == "right" || !can_run(row));
    out.line("{}", program_text(result));
  }
  const json targets = judge_programs(results, !selected.is_null() && selected.at("type") == "gpu");
  for (const json& target : targets) out.line("{}", verdict_text(target));
  return {{"suite", programs_suite}, {"title", "whole programs"}, {"python", python}, {"device", selected},
          {"programs", results},     {"targets", targets},        {"passed", passed}};
}

}  // namespace ballast::tools
