// The suite `programs`: whole Python scripts, alone and under `ballast run`.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "tools/bench/bench.hpp"
#include "tools/bench/programs/rows.hpp"
#include "tools/support/output.hpp"

namespace ballast::tools {

// Prints each row as it ends, and gives the suite's group. Throws if Python has the packages for none of the rows.
nlohmann::json run_programs(const std::vector<ProgramRow>& rows, const DeviceOptions& device,
                            const ProgramOptions& options, const Output& out);

// Each target's "text" and "met", which is null where a figure is missing.
nlohmann::json judge_programs(const nlohmann::json& rows, bool has_gpu);

}  // namespace ballast::tools
