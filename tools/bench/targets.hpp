// Summarises a group's rows and compares them with its target.
#pragma once

#include <nlohmann/json.hpp>
#include "tools/bench/suites.hpp"

namespace ballast::tools {

// Returns, for each peer, the geometric mean and the minimum of Ballast's speed divided by the peer's.
nlohmann::json summarise(const nlohmann::json& rows);
// Returns the target's "text", and whether the rows have "met" it. The latter is null if a measurement is missing.
nlohmann::json judge_target(const Group& group, const nlohmann::json& rows);
// Formats a target's "text" and "met" as one line.
std::string verdict_text(const nlohmann::json& target);

}  // namespace ballast::tools
