#include "tools/info.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "support/settings.hpp"
#include "tools/support/opened_backend.hpp"
#include "tools/support/output.hpp"

namespace ballast::tools {
namespace {

using nlohmann::json;

json survey(const ballast_options& options) {
  json found{{"version", BALLAST_VERSION},
             {"backends", json::array()},
             {"devices", json::array()},
             {"parameters", json::array()}};
  for (const std::string_view name : {"opencl", "system", "reference"}) {
    json& entry = found["backends"].emplace_back(json{{"name", name}, {"available", true}});
    try {
      const OpenedBackend backend(own_plugin(name), options);
      entry["device"] = backend.selected_device().name;
      if (name != "opencl") continue;
      for (const ballast_device& device : backend.devices()) {
        const std::size_t index = found["devices"].size();
        found["devices"].emplace_back(to_json(device))["index"] = index;
      }
      found["parameters"] = backend.control({{"request", "parameters"}}).at("parameters");
    } catch (const std::runtime_error& error) {
      entry.update({{"available", false}, {"reason", error.what()}});
    }
  }
  return found;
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
  if (!found.at("devices").empty())
    out.line("\nOpenCL devices (* is selected; choose with --device or BALLAST_DEVICE)");
  for (const json& device : found.at("devices")) {
    out.line("{} {}  {}\n     {}, {} compute units, {:.1f} GiB, {}; {}, driver {}", device.at("selected") ? '*' : ' ',
             device.at("index").get<int>(), text_at(device, "name"), text_at(device, "type"),
             device.at("compute_units").get<int>(), device.at("memory_bytes").get<double>() / 0x1p30,
             device.at("float64") ? "fp64" : "no fp64", text_at(device, "platform"), text_at(device, "driver"));
  }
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
  json found = survey(to_options(settings));
  found["folders"] = {{"cache", settings.cache_dir.string()}, {"tuning", user_tuning_folder().string()}};
  const Output out(options.json);
  if (!options.json) print_survey(found, out);
  out.result(found);
  return Exit::good;
}

}  // namespace ballast::tools
