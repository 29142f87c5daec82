// tuning_files  Reports how the user's tuning files are used on the selected device.
//               -> {"given": the file or folder of BALLAST_TUNING_DB, or "" if there is none or defaults are forced,
//                   "refusals": [warning], "refusals_in_own_folder": [warning],
//                   "used_for": [[family, precision]] where a given entry is the first rung,
//                   "other_devices": [text] that given entries are for}
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "backends/opencl/entry/engines.hpp"

namespace ballast::opencl {

nlohmann::json tuning_files(const nlohmann::json& request, Engines& engines, HostLink& host);

}  // namespace ballast::opencl
