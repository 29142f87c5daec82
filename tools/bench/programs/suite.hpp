// The suite `programs` times whole Python scripts, alone and under `ballast run`.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "tools/bench/bench.hpp"
#include "tools/bench/programs/rows.hpp"
#include "tools/support/output.hpp"

namespace ballast::tools {

// Prints each row as it finishes, and returns the suite's results. Throws if Python lacks the packages for every row.
nlohmann::json run_programs(const std::vector<ProgramRow>& rows, const DeviceOptions& device,
                            const ProgramOptions& options, const Output& out);

// Returns each target's "text" and "met". The latter is null if a measurement is missing.
nlohmann::json judge_programs(const nlohmann::json& rows, bool has_gpu);

}  // namespace ballast::tools
