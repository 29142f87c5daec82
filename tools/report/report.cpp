#include "tools/report/report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "core/os/child.hpp"
#include "core/types.hpp"
#include "tools/report/anonymous.hpp"
#include "tools/support/output.hpp"
#include "tools/worker/workers.hpp"

namespace ballast::tools {
namespace {

using nlohmann::json;
using tuning::Family;

// Each step has a process of its own, so that a driver's crash ends up in the report.
json run_step(const DeviceOptions& device, const char* subcommand, const std::vector<std::string>& words) {
  std::vector<std::string> command = own_command(subcommand, device);
  command.emplace_back("--json");
  command.insert(command.end(), words.begin(), words.end());
  const File printed = File::in_memory();
  const Ending ending = Child(Command{.words = command, .output = &printed}).wait();
  const json result = json::parse(printed.read().value_or(""), nullptr, false);
  return result.is_object() ? result : json{{"error", "it ended with " + ending.text()}, {"passed", false}};
}

std::string precision_option(const std::vector<Type>& types) {
  std::vector<std::string_view> names(types.size());
  std::ranges::transform(types, names.begin(), precision_name);
  return fmt::format("--precision={}", fmt::join(names, ","));
}

// Each of these stands for its family in the timings.
std::string timed_routine(Family family) {
  switch (family) {
    case Family::map: return "axpy";
    case Family::reduce: return "nrm2";
    case Family::matrix_vector: return "gemv";
    case Family::rank_update: return "ger";
    case Family::pack: return "omatcopy";
    case Family::block_solve: return "trsm";
    case Family::gemm: break;
  }
  return "gemm";
}

// Refuses to replace a file that is not a report, before any time is spent.
void require_writable(const std::filesystem::path& file) {
  if (std::filesystem::is_regular_file(file) && !std::filesystem::is_empty(file)) {
    const json old = json::parse(std::ifstream(file), nullptr, false);
    if (!old.is_object() || !old.contains("/provenance/checks"_json_pointer))
      throw Error(Status::invalid, "{} is not a report, so it is left as it is; give another --output", file.string());
  }
  if (!std::ofstream(file, std::ios::app)) throw_cannot_write(file);
}

class Reporter {
 public:
  Reporter(const CommonOptions& common, const ReportOptions& options)
      : device_(common), options_(options), out_(common.json) {}

  json gather() {
    json info = run_step(device_, "info", {});
    for (const char* field : {"version", "backends", "devices", "skipped_devices", "error"}) {
      if (info.contains(field)) findings_[field] = info[field];
    }
    for (const json& device : info.value("devices", json::array())) {
      if (device.at("selected")) examine(device);
    }
    json file{{"format", 1}, {"entries", entries_}, {"provenance", findings_}};
    remove_paths(file, device_.tuning_db);
    return file;
  }

 private:
  void examine(const json& device) {
    std::vector<Type> types = options_.precisions;
    std::erase_if(types, [&](Type type) { return needs_float64(type) && !device.at("float64").get<bool>(); });
    std::vector<Type> timed = types;
    std::erase_if(timed, is_complex);
    for (const Family family : options_.families) {
      out_.line("Checking and timing {} on {}", name_of(family), text_at(device, "name"));
      const std::string name(name_of(family));
      const json check = run_step(device_, "check", {"--family=" + name, precision_option(options_.precisions)});
      for (const char* field : {"passed", "parameters", "fallbacks", "error"}) {
        if (check.contains(field)) findings_["checks"][name][field] = check[field];
      }
      if (!check.at("passed")) out_.line("  the check failed");
      if (!timed.empty()) time(family, timed);
    }
    if (options_.budget > 0 && !timed.empty() && std::ranges::count(options_.families, Family::gemm) > 0) tune(timed);
  }

  void time(Family family, const std::vector<Type>& types) {
    const json bench = run_step(device_, "bench", {timed_routine(family), precision_option(types)});
    findings_["timings"][name_of(family)] = bench.value("/groups/0/rows"_json_pointer, bench);
  }

  void tune(const std::vector<Type>& types) {
    out_.line("Tuning gemm for about {:.0f} s", options_.budget);
    const TemporaryFolder folder;
    const json tuned = run_step(device_, "tune",
                                {"--family=gemm", precision_option(types), fmt::format("--budget={}", options_.budget),
                                 "--output=" + (folder.path() / "tuned.json").string()});
    findings_["tuning"] = tuned.value("results", tuned);
    for (const json& result : tuned.value("results", json::array())) {
      if (result.contains("entry")) entries_.push_back(result.at("entry"));
    }
  }

  const DeviceOptions& device_;
  const ReportOptions& options_;
  Output out_;
  json findings_{{"checks", json::object()}};
  json entries_ = json::array();
};

}  // namespace

Exit report(const CommonOptions& common, const ReportOptions& options) {
  const Output out(common.json);
  require_writable(options.output);
  keep_childrens_statuses();
  const json file = Reporter(common, options).gather();
  replace_file(std::filesystem::weakly_canonical(options.output), json_text(file, 2) + '\n');
  out.line("Saved in {}. Attach it to a bug report, or use it as a tuning file.", options.output);
  out.result(file);
  return Exit::good;
}

}  // namespace ballast::tools
