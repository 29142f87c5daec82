// Reads and writes costs.json, in format 1. Its top level holds one device and one library, which is all that release
// 1.1 reads.
#pragma once

#include <filesystem>
#include <nlohmann/json_fwd.hpp>
#include <string>

#include "tuning_db/costs/costs.hpp"

namespace ballast::costs {

// Returns the file's path in the user's data folder, or an empty path if there is no such folder.
std::filesystem::path costs_file();

// Returns empty costs if the file does not exist. For a bad file it throws an Error that names the cause, but not the
// file.
Costs read_costs(const std::filesystem::path& file);
// Replaces the file atomically.
void write_costs(const std::filesystem::path& file, const Costs& costs);

std::string costs_json(const Costs& costs);

// Reads a candidate in the format that both the file and the OpenCL plugin's device list use.
Candidate read_candidate(const nlohmann::json& entry);

}  // namespace ballast::costs
