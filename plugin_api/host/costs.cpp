#include "host/costs.hpp"

#include "support/settings.hpp"
#include "tuning_db/reader/document.hpp"

namespace ballast::host {
namespace {

constexpr int costs_format = 1;

// Calls `action(name, field, unit)` for each number of the file.
template <class AnyCosts, class Action>
void for_each_number(AnyCosts& costs, const Action& action) {
  action("cpu_core_gflops_s", costs.cpu_core.float32, 1e9);
  action("cpu_core_gflops_d", costs.cpu_core.float64, 1e9);
  action("device_gflops_s", costs.device_rates.float32, 1e9);
  action("device_gflops_d", costs.device_rates.float64, 1e9);
  action("transfer_gb_per_s", costs.transfer_rate, 1e9);
  action("call_seconds", costs.call_seconds, 1.0);
  action("start_seconds", costs.start_seconds, 1.0);
}

Costs parse_costs(const std::string& text) {
  const auto document = nlohmann::json::parse(text, nullptr, true, true);
  if (document.at("format") != costs_format) throw Error(Status::failed, "its format is not {}", costs_format);
  Costs costs{.device = document.at("device")};
  for_each_number(costs, [&](const char* name, double& field, double unit) {
    const nlohmann::json& value = document.at(name);
    if (!value.is_number() || value <= 0) throw Error(Status::failed, "{} must be a number above 0", name);
    field = value.get<double>() * unit;
  });
  return costs;
}

}  // namespace

// Round figures that lean towards the CPU: a fast core, and a modest GPU that several threads copy for.
Costs estimated_costs(int cores) {
  return {.cpu_core = {80e9, 40e9},
          .device_rates = {7e12, 7e12},
          .transfer_rate = 5e9 + 0.6e9 * std::min(cores, 16),
          .call_seconds = 150e-6,
          .start_seconds = 0.6};
}

std::filesystem::path costs_file() {
  const std::filesystem::path tuning = user_tuning_folder();
  return tuning.empty() ? tuning : tuning.parent_path() / "costs.json";
}

std::optional<Costs> read_costs(const std::filesystem::path& file, const Log& log) {
  std::error_code ignored;
  if (!std::filesystem::exists(file, ignored)) return std::nullopt;
  try {
    return parse_costs(tuning::read_tuning_file(file));
  } catch (const std::exception& error) {
    log.warn("cannot use {}: {}; routing by estimates until `ballast calibrate` runs again", file.string(),
             error.what());
    return std::nullopt;
  }
}

std::string costs_json(const Costs& costs) {
  nlohmann::ordered_json document{{"format", costs_format}, {"device", costs.device}};
  for_each_number(costs, [&](const char* name, double field, double unit) { document[name] = field / unit; });
  return document.dump(2, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace ballast::host
