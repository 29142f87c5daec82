// What a group's rows come to.
#pragma once

#include <nlohmann/json.hpp>
#include "tools/bench/suites.hpp"

namespace ballast::tools {

// For each peer, the geometric mean and the least of Ballast's speed over the peer's.
nlohmann::json summarise(const nlohmann::json& rows);
// What the group's target asks, and whether the rows meet it: null where a figure is missing.
nlohmann::json judge_target(const Group& group, const nlohmann::json& rows);
// The line for a target's "text" and "met".
std::string verdict_text(const nlohmann::json& target);

}  // namespace ballast::tools
