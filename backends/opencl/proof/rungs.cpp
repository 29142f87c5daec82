#include "backends/opencl/proof/rungs.hpp"

#include <algorithm>

#include "backends/opencl/families/families.hpp"

namespace ballast::opencl {

std::unique_ptr<tuning::Database> open_database(const Settings& settings) {
  std::vector<std::filesystem::path> places;
  if (!settings.force_defaults) {
    if (!settings.tuning_db.empty()) places.push_back(settings.tuning_db);
    std::error_code ignored;
    if (const auto own = user_tuning_folder(); std::filesystem::exists(own, ignored)) places.push_back(own);
  }
  return std::make_unique<tuning::Database>(
      places, [](Family family) { return kernel_family(family).variants(); }, settings.log());
}

std::vector<tuning::Match> rungs_for(const tuning::Key& key, const tuning::Database& database, const DeviceInfo& device,
                                     bool force_defaults) {
  const KernelFamily& family = kernel_family(key.family);
  std::vector<tuning::Match> rungs;
  for (tuning::Match& match : database.find(device.identity, key)) {
    const bool passed_over = match.source == tuning::Source::tuned && (force_defaults || !rungs.empty());
    if (!passed_over && family.is_meant_for(match.parameters, key.type, device)) rungs.push_back(std::move(match));
  }
  rungs.push_back({tuning::Source::portable, family.portable(key.type, device), "built in"});
  return rungs;
}

}  // namespace ballast::opencl
