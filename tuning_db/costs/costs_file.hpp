// costs.json, in format 1. Its top level holds one device and one library, which is all that release 1.1 reads.
#pragma once

#include <filesystem>
#include <nlohmann/json_fwd.hpp>
#include <string>

#include "tuning_db/costs/costs.hpp"

namespace ballast::costs {

// In the user's data folder; empty without one.
std::filesystem::path costs_file();

// Nothing if there is no such file. A bad one is an Error that names the cause, but not the file.
Costs read_costs(const std::filesystem::path& file);
// The file changes at once or not at all.
void write_costs(const std::filesystem::path& file, const Costs& costs);

std::string costs_json(const Costs& costs);

// As the file and the OpenCL plugin's list of devices give it.
Candidate read_candidate(const nlohmann::json& entry);

}  // namespace ballast::costs
