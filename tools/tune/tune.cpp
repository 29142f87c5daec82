#include "tools/tune/tune.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <cmath>

#include "core/os/threads.hpp"
#include "core/settings.hpp"
#include "core/text.hpp"
#include "core/types.hpp"
#include "tools/support/named_setup.hpp"
#include "tools/support/opened_backend.hpp"
#include "tools/support/size.hpp"
#include "tools/tune/search.hpp"
#include "tools/tune/tuning_file.hpp"

namespace ballast::tools {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

// Returns the default tuning time for one precision of a family. A given budget is shared in the same proportions.
double usual_seconds(tuning::Family family) { return family == tuning::Family::gemm ? 120 : 20; }

double usual_seconds(const TuneOptions& options) {
  double seconds = 0;
  for (const tuning::Family family : options.families) seconds += usual_seconds(family);
  return seconds * static_cast<double>(options.precisions.size());
}

json size_field(const std::string& word) {
  if (word.empty()) return json::object();
  std::vector<Index> numbers = read_size(word);
  if (numbers.size() > 3) throw UsageError(fmt::format("--size takes up to three numbers, not {}", word));
  numbers.resize(3, numbers.back());
  return {{"size", numbers}};
}

fs::path users_file_for(const ballast_device& device) {
  if (user_tuning_folder().empty()) throw UsageError("there is no home folder to save in; give --output");
  std::string name = folded(device.name);
  std::ranges::replace_if(
      name, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '-');
  return user_tuning_folder() / (name + ".json");
}

// The parameters to beat include those that the output already holds.
DeviceOptions with_output(DeviceOptions options, const fs::path& output) {
  if (options.tuning_db.empty() && fs::is_regular_file(output) && !fs::is_empty(output))
    options.tuning_db = output.string();
  return options;
}

double rounded(double value) { return std::round(value * 1000) / 1000; }

class Tuner {
 public:
  Tuner(const DeviceOptions& device, const TuneOptions& options, const Output& out)
      : options_(options),
        out_(out),
        workers_(options.jobs != 0 ? options.jobs : std::min<std::size_t>(usable_cores(), most_workers), device,
                 options.time_limit),
        backend_(own_plugin("opencl"), abi_options(device)) {
    if (const fs::path cache = read_settings(nullptr).cache_dir; !cache.empty()) journals_ = cache / "tuner";
    require_savable(output_);
  }

  json run(const json& size) {
    out_.line("Tuning {} for about {:.0f} s with {} workers. After an interrupt, the same command resumes.",
              device_.name, budget_, workers_.size());
    double shares_left = usual_seconds(options_);
    for (const tuning::Family family : options_.families) {
      for (const Type type : options_.precisions) {
        const double seconds = std::max(0.0, budget_ - clock_.seconds()) * usual_seconds(family) / shares_left;
        tune_one({{"family", name_of(family)}, {"precision", precision_name(type)}}, size, seconds);
        shares_left -= usual_seconds(family);
      }
    }
    if (saved_) out_.line("Saved in {}", output_.string());
    return {{"device", to_json(device_)}, {"output", output_.string()}, {"results", results_}, {"passed", passed_}};
  }

 private:
  void tune_one(const json& key, const json& size, double seconds) {
    json request = key;
    request.update(size);
    request["request"] = "tuning_job";
    const json job = backend_.control(request);
    if (job.contains("pointless")) {
      out_.line("{} {}: tuning is pointless: {}", text_at(key, "family"), text_at(key, "precision"),
                text_at(job, "pointless"));
      results_.emplace_back(key).update(job);
      return;
    }
    std::vector<Contest> contests;
    for (const json& shape : job.at("shapes")) {
      Journal journal(journals_,
                      {to_json(device_), job.at("kernel_version"), key, shape.at("shape"), shape.at("calls")});
      if (options_.restart) journal.forget();
      contests.emplace_back(key, shape, std::move(journal));
    }
    const auto winners = Search(workers_, clock_, budget_, out_).run(contests, seconds);
    for (std::size_t index = 0; index < contests.size(); ++index) {
      json& result = results_.emplace_back(contests[index].account());
      const auto& winner = winners[index];
      passed_ = passed_ && winner.has_value();
      if (winner)
        result.update({{"speed", rounded(winner->speed)}, {"unit", winner->unit}, {"unstable", winner->unstable}});
      if (winner && winner->is_worth_saving()) {
        result["entry"] = entry_for(*winner, result, job.at("kernel_version"));
        save_entry(output_, result["entry"], out_);
        saved_ = true;
      }
      print_result(contests[index], result, winners[index]);
      contests[index].close();
    }
  }

  [[nodiscard]] json entry_for(const Winner& winner, const json& account, const json& kernel_version) const {
    json entry = winner.parameters;
    for (const char* field : {"family", "precision", "shape"}) entry[field] = account.at(field);
    entry["device"] = {{"name", device_.name}, {"platform", device_.platform}};
    entry["provenance"] = {{"tested", true},
                           {"device", device_.name},
                           {"driver", device_.driver},
                           {"ballast", BALLAST_VERSION},
                           {"kernel_version", kernel_version},
                           {"date", fmt::format("{:%F}", fmt::gmtime(std::time(nullptr)))},
                           {"workload", account.at("workload")},
                           {"speed", rounded(winner.speed)},
                           {"unit", winner.unit},
                           {"spread", rounded(winner.spread)},
                           {"unstable", winner.unstable}};
    if (winner.speedup)
      entry["provenance"].update({{"speedup", rounded(*winner.speedup)}, {"over", account.at("current_source")}});
    return entry;
  }

  void print_result(const Contest& contest, const json& account, const std::optional<Winner>& winner) const {
    if (winner) {
      const std::string source = account.at("current_source");
      const std::string comparison = !winner->speedup ? fmt::format("the {} parameters fail", source)
                                     : winner->parameters == contest.current()
                                         ? fmt::format("nothing beat the {} parameters", source)
                                         : fmt::format("{:.2f}x the {} parameters", *winner->speedup, source);
      out_.line("{}: {:.1f} {}; {}\n  {}", contest.title(), winner->speed, winner->unit, comparison,
                to_text(winner->parameters));
      if (winner->unstable)
        out_.line("  unstable timings (they vary by {:.0f}%): tune again on an idle machine", winner->spread * 100);
      if (!winner->is_worth_saving()) out_.line("  nothing is saved");
    } else {
      out_.line("{}: no candidate passed, so nothing is saved", contest.title());
    }
    std::vector<std::string> counts;
    for (const auto& count : account.at("verdicts").items())
      counts.push_back(fmt::format("{} {}", count.value().get<int>(), count.key()));
    if (contest.untried() != 0) counts.push_back(fmt::format("{} left for the next run", contest.untried()));
    out_.line("  candidates: {}", fmt::join(counts, ", "));
  }

  const TuneOptions& options_;
  const Output& out_;
  Stopwatch clock_;
  double budget_ = options_.budget.value_or(usual_seconds(options_));
  Workers workers_;  // The workers are created before the backend, so that all their drivers start in parallel.
  OpenedBackend backend_;
  ballast_device device_ = backend_.selected_device();
  fs::path output_ = options_.output.empty() ? users_file_for(device_) : fs::path(options_.output);
  fs::path journals_;
  json results_ = json::array();
  bool saved_ = false;
  bool passed_ = true;
};

}  // namespace

Exit tune(const CommonOptions& common, const TuneOptions& options) {
  const Output out(common.json);
  const json size = size_field(options.size);
  require_setup_to_tune(common);
  const json result = Tuner(with_output(common, options.output), options, out).run(size);
  out.result(result);
  return result.at("passed") ? Exit::good : Exit::failed;
}

}  // namespace ballast::tools
