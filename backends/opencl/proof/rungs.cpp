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

bool is_reachable(const tuning::Key& key, const DeviceInfo& device) {
  return (device.computes_in(key.type) || key.shape == ShapeClass::integer) &&
         !kernel_family(key.family).workload(key.type, key.shape, device).empty();
}

std::vector<tuning::Match> rungs_for(const tuning::Key& key, const tuning::Database& database, const DeviceInfo& device,
                                     bool force_defaults) {
  const KernelFamily& family = kernel_family(key.family);
  const bool by_integers = key.shape == ShapeClass::integer;
  std::vector<tuning::Match> rungs;
  for (tuning::Match& match : database.find(device.identity, key)) {
    const bool is_tuned = match.source == tuning::Source::tuned;
    if ((is_tuned && (force_defaults || !rungs.empty())) || !family.is_meant_for(match.parameters, key.type, device) ||
        family.quantises(family.values_of(match.parameters)) != by_integers)
      continue;
    rungs.push_back(std::move(match));
    // The later defaults have slower instructions than those that were measured to beat the device's doubles.
    if (by_integers && !is_tuned && device.has_float64 && !device.forces_integers()) break;
  }
  if (!by_integers) {
    rungs.push_back({tuning::Source::portable, family.portable(key.type, device), "built in"});
  } else if (device.has_float64) {
    std::ranges::move(rungs_for({key.family, key.type, ShapeClass::large}, database, device, force_defaults),
                      std::back_inserter(rungs));
  }
  return rungs;
}

}  // namespace ballast::opencl
