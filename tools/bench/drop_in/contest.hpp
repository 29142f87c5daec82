// Rows on ordinary host memory, through the libraries that an unmodified program gets. Each library and setting has a
// fresh process, because NVBLAS and libblas.so.3 read their settings once.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "ballast/plugin.h"
#include "tools/bench/suites.hpp"

namespace ballast::tools {

// A row for each of the group's jobs, with its one peer at the best of its settings.
nlohmann::json run_contest(const Group& group, const ballast_device& device);

// Leaves one job for each routine, at this order.
void resize_jobs(Group& group, Index order);

}  // namespace ballast::tools
