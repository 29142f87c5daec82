#include "backends/opencl/entry/control/tuning_files_request.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "backends/opencl/proof/rungs.hpp"
#include "core/types.hpp"

namespace ballast::opencl {

nlohmann::json tuning_files(const nlohmann::json& /*request*/, Engines& engines, HostLink& host) {
  const Settings& settings = host.settings();
  const std::filesystem::path given = settings.force_defaults ? "" : settings.tuning_db;
  const DeviceInfo& device = engines.selected().info;
  const tuning::Database& database = engines.database();
  const auto is_used = [&](const tuning::Key& key) {
    return !given.empty() && is_reachable(key, device) &&
           rungs_for(key, database, device, settings.force_defaults).front().place == given;
  };
  std::vector<std::pair<std::string_view, std::string_view>> used_for;
  for (const Family family : tuning::all_families) {
    for (const Type type : all_precisions) {
      if (std::ranges::any_of(tuning::all_shape_classes, [&](ShapeClass shape) {
            return is_used({family, type, shape});
          }))
        used_for.emplace_back(name_of(family), precision_name(type));
    }
  }
  return {{"given", given.string()},
          {"refusals", database.refusals(given)},
          {"refusals_in_own_folder", database.refusals(user_tuning_folder())},
          {"used_for", used_for},
          {"other_devices", database.other_devices(given, device.identity)}};
}

}  // namespace ballast::opencl
