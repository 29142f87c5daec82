// Produces the benchmark's result rows, as JSON and as text. docs/command.md lists the fields.
#pragma once

#include <nlohmann/json.hpp>

#include "tools/bench/lineup.hpp"
#include "tools/bench/suites.hpp"
#include "tools/trial/measure.hpp"

namespace ballast::tools {

nlohmann::json timing_json(const std::string& name, const Timing& timing,
                           const std::function<double(double)>& speed_of);

// Times Ballast and the peers, all of which must be present, on one problem.
nlohmann::json measure_row(Lineup& lineup, const Setup& setup, const Problem& problem,
                           const std::vector<std::string>& peers, double seconds);
// Returns a row without peers. `add_peer` adds a result, and its ratio.
nlohmann::json job_row(const Job& job, const nlohmann::json& ours);
void add_peer(nlohmann::json& row, nlohmann::json theirs);
std::string row_text(const nlohmann::json& row);
std::string duration_text(double seconds);

}  // namespace ballast::tools
