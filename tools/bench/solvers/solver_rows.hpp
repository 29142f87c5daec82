// Times whole LAPACK calls, for the suite `solves`.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "tools/bench/lineup.hpp"
#include "tools/bench/suites.hpp"

namespace ballast::tools {

// Returns the row for one job, beside cuSOLVER if the lineup has it.
nlohmann::json measure_solver(Lineup& lineup, const Setup& setup, const Job& job, bool with_cusolver, double seconds);

}  // namespace ballast::tools
