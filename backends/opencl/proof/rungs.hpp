#pragma once

#include <vector>

#include "backends/opencl/model/kernel_family.hpp"
#include "core/settings.hpp"
#include "tuning_db/reader/database.hpp"

namespace ballast::opencl {

// Opens the tuning database, which combines BALLAST_TUNING_DB, the user's own files and the shipped entries.
std::unique_ptr<tuning::Database> open_database(const Settings& settings);

// Returns the parameters to try for `key`, in order: the best tuned entry, the vendor's defaults, the portable ones.
std::vector<tuning::Match> rungs_for(const tuning::Key& key, const tuning::Database& database, const DeviceInfo& device,
                                     bool force_defaults);

// Returns whether any call on this device is filed under the key.
bool is_reachable(const tuning::Key& key, const DeviceInfo& device);

}  // namespace ballast::opencl
