// Times calls on ordinary host memory, through the libraries that an unmodified program loads. Each library and setting
// gets a fresh process, because NVBLAS and libblas.so.3 read their settings only once.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "ballast/plugin.h"
#include "tools/bench/suites.hpp"

namespace ballast::tools {

// Returns a row for each of the group's jobs. The group's one peer is shown with its fastest setting.
nlohmann::json run_contest(const Group& group, const ballast_device& device);

}  // namespace ballast::tools
