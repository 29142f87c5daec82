#include "tools/info.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "core/settings.hpp"
#include "runtime/cost_store.hpp"
#include "runtime/machine.hpp"
#include "tools/support/opened_backend.hpp"
#include "tools/support/output.hpp"
#include "tuning_db/costs/costs_file.hpp"
#include "tuning_db/costs/estimates.hpp"

namespace ballast::tools {
namespace {

using nlohmann::json;

json cost(double in_use, double measured, double unit = 1) {
  return {{"value", in_use / unit}, {"source", measured > 0 ? "measured" : "estimated"}};
}

json library_costs(const costs::Costs& stored, const costs::Blas& library) {
  const costs::BlasCosts* entry = stored.find(library);
  const costs::Rates measured = entry != nullptr ? entry->thread_rates : costs::Rates();
  const costs::Rates used = costs::in_use(stored, library);
  return {{"cpu_core_gflops_s", cost(used.float32, measured.float32, 1e9)},
          {"cpu_core_gflops_d", cost(used.float64, measured.float64, 1e9)}};
}

// `used_from` is the least m, n and k of a product in double precision that would use integer products, or 0.
json integer_use(Index used_from, const costs::IntegerGain& gain) {
  json use{{"from", used_from > 0 ? json(used_from) : json()}, {"measured", nullptr}};
  if (gain.least_extent > 0)
    use["measured"] = {{"from", gain.least_extent}, {"gflops", gain.rate / 1e9}, {"recomputed", gain.recomputed}};
  return use;
}

json device_costs(const costs::Costs& stored, const json& listed) {
  const costs::Candidate candidate = costs::read_candidate(listed);
  const costs::DeviceCosts* entry = stored.find(candidate.device);
  const costs::DeviceCosts measured = entry != nullptr ? *entry : costs::DeviceCosts();
  const costs::DeviceCosts used = costs::in_use(stored, candidate, host::available_cores());
  json numbers{{"device_gflops_s", cost(used.rates.float32, measured.rates.float32, 1e9)},
               {"transfer_gb_per_s", cost(used.transfer_rate, measured.transfer_rate, 1e9)},
               {"call_seconds", cost(used.call_seconds, measured.call_seconds)},
               {"start_seconds", cost(used.start_seconds, measured.start_seconds)}};
  if (candidate.has_float64) numbers["device_gflops_d"] = cost(used.rates.float64, measured.rates.float64, 1e9);
  return {{"name", candidate.device.name},
          {"platform", candidate.device.platform},
          {"costs", numbers},
          {"integer_double", integer_use(listed.at("integers_from"), measured.integers)}};
}

void survey_opencl(const OpenedBackend& backend, const costs::Costs& stored, json& found) {
  found["skipped_devices"] = backend.control({{"request", "skipped"}}).at("skipped");
  for (const ballast_device& device : backend.devices()) {
    const std::size_t index = found["devices"].size();
    found["devices"].emplace_back(to_json(device))["index"] = index;
  }
  const json reply = backend.control({{"request", "candidates"}});
  for (const json& candidate : reply.at("candidates"))
    found["costs"]["devices"].push_back(device_costs(stored, candidate));
  found["parameters"] = backend.control({{"request", "parameters"}}).at("parameters");
}

void survey_system(const OpenedBackend& backend, const costs::Costs& stored, json& found) {
  const auto* library = static_cast<const SystemRoutines*>(backend.extension(system_routines_extension));
  found["cpu_blas"] = {
      {"path", library->path}, {"description", library->description}, {"threads", library->threads(backend.backend())}};
  found["costs"]["cpu"] = library_costs(stored, host::blas_of(library));
}

json survey(const Settings& settings) {
  const host::CostStore store(costs::costs_file(), settings.log());
  const costs::Costs& stored = store.costs();
  json found{{"version", BALLAST_VERSION},
             {"backends", json::array()},
             {"cpu_blas", nullptr},
             {"devices", json::array()},
             {"skipped_devices", json::array()},
             {"costs",
              {{"file", store.file().string()},
               {"cpu", library_costs(stored, host::blas_of(nullptr))},
               {"devices", json::array()}}},
             {"parameters", json::array()}};
  for (const std::string_view name : {"opencl", "system", "reference"}) {
    json entry{{"name", name}, {"available", true}};
    try {
      const OpenedBackend backend(own_plugin(name), FullOptions(settings));
      if (name == "opencl") survey_opencl(backend, stored, found);
      if (name == "system") survey_system(backend, stored, found);
      entry["device"] = backend.selected_device().name;
    } catch (const std::runtime_error& error) {
      entry.update({{"available", false}, {"reason", error.what()}});
    }
    found["backends"].push_back(entry);
  }
  return found;
}

void print_costs(const json& all, const Output& out) {
  const auto print = [&](const std::string& title, const json& numbers) {
    out.line("  {}", title);
    for (const auto& number : numbers.items()) {
      out.line("     {:<18} {:>10.5g}  {}", number.key(), number.value().at("value").get<double>(),
               text_at(number.value(), "source"));
    }
  };
  const std::string file = text_at(all, "file");
  out.line("\nCosts that auto routes by ({})",
           file.empty() ? "none can be kept without a home folder" : "measured ones are kept in " + file);
  print("the CPU, for each thread", all.at("cpu"));
  for (const json& device : all.at("devices")) print(text_at(device, "name"), device.at("costs"));
}

void print_integer_use(const json& devices, const Output& out) {
  if (!devices.empty()) out.line("\nDouble precision by integer products (BALLAST_INTEGER_DOUBLE)");
  for (const json& device : devices) {
    const json &from = device.at("integer_double").at("from"), &measured = device.at("integer_double").at("measured");
    out.line("  {}: {}", text_at(device, "name"),
             from.is_null() ? "not used"
             : from == 1    ? "forced"
                            : fmt::format("used if m, n and k are at least {}", from.get<Index>()));
    if (measured.is_null()) {
      out.line("     `ballast calibrate` has measured no gain");
    } else {
      out.line("     measured to win from order {}; {:.5g} GFLOP/s, with {:.2g}% of a Gaussian product recomputed",
               measured.at("from").get<Index>(), measured.at("gflops").get<double>(),
               100 * measured.at("recomputed").get<double>());
    }
  }
}

// Precisions and shape classes that share their parameters share a line.
void print_parameters(const json& parameters, const Output& out) {
  struct Line {
    std::string family;
    std::string rest;
    std::vector<std::string> precisions;
    std::vector<std::string> shapes;
  };
  std::vector<Line> lines;
  for (const json& entry : parameters) {
    const Line line{
        entry.at("family"),
        fmt::format("{} ({})\n      {}", text_at(entry, "source"), text_at(entry, "origin"), text_at(entry, "values")),
        {text_at(entry, "precision")},
        {text_at(entry, "shape")}};
    const auto same = std::find_if(lines.begin(), lines.end(), [&](const Line& other) {
      return other.family == line.family && other.rest == line.rest && other.precisions == line.precisions;
    });
    if (same == lines.end()) {
      lines.push_back(line);
    } else {
      same->shapes.push_back(line.shapes.front());
    }
  }
  for (auto line = lines.begin(); line != lines.end(); ++line) {
    if (line->precisions.empty()) continue;
    for (auto later = line + 1; later != lines.end(); ++later) {
      if (later->family != line->family || later->rest != line->rest || later->shapes != line->shapes) continue;
      line->precisions.push_back(std::exchange(later->precisions, {}).front());
    }
    out.line("  {} {} {}: {}", line->family, fmt::join(line->precisions, ","), fmt::join(line->shapes, ","),
             line->rest);
  }
}

void print_survey(const json& found, const Output& out) {
  out.line("Ballast {}\n\nBackends", BALLAST_VERSION);
  for (const json& backend : found.at("backends")) {
    out.line("  {:<10} {}", text_at(backend, "name"),
             backend.at("available") ? text_at(backend, "device") : "not available: " + text_at(backend, "reason"));
  }
  if (const json& library = found.at("cpu_blas"); !library.is_null()) {
    const std::string description = text_at(library, "description");
    out.line("\nCPU BLAS\n  {}\n     {}; threads: {}", text_at(library, "path"),
             description.empty() ? "an unknown library" : description, library.at("threads").get<int>());
  }
  if (!found.at("devices").empty())
    out.line("\nOpenCL devices (* is selected; choose with --device or BALLAST_DEVICE)");
  for (const json& device : found.at("devices")) {
    out.line("{} {}  {}\n     {}, {} compute units, {:.1f} GiB, {}; {}, driver {}", device.at("selected") ? '*' : ' ',
             device.at("index").get<int>(), text_at(device, "name"), text_at(device, "type"),
             device.at("compute_units").get<int>(), device.at("memory_bytes").get<double>() / 0x1p30,
             device.at("float64") ? "fp64" : "no fp64", text_at(device, "platform"), text_at(device, "driver"));
  }
  if (!found.at("skipped_devices").empty()) out.line("\nSkipped OpenCL devices");
  for (const json& device : found.at("skipped_devices"))
    out.line("  {} on {}: {}", text_at(device, "name"), text_at(device, "platform"), text_at(device, "reason"));
  print_costs(found.at("costs"), out);
  print_integer_use(found.at("costs").at("devices"), out);
  if (!found.at("parameters").empty()) out.line("\nParameters that would be used (`ballast check` proves them)");
  print_parameters(found.at("parameters"), out);
  out.line("\nFolders");
  for (const auto& folder : found.at("folders").items()) {
    out.line("  {:<10} {}", folder.key(),
             folder.value().get_ref<const std::string&>().empty() ? "none" : folder.value().get<std::string>());
  }
}

}  // namespace

Exit info(const CommonOptions& options) {
  const ballast_options given = abi_options(options);
  Settings settings = read_settings(&given);
  settings.report.clear();
  settings.backend.clear();
  json found = survey(settings);
  found["folders"] = {{"cache", settings.cache_dir.string()}, {"tuning", user_tuning_folder().string()}};
  const Output out(options.json);
  if (!options.json) print_survey(found, out);
  out.result(found);
  return Exit::good;
}

}  // namespace ballast::tools
