#pragma once

#include <nlohmann/json_fwd.hpp>

namespace ballast::tools {

// Replaces each path in the texts of `value` by a placeholder, as a path may hold the name of a user or a project.
// `given_path` is one that the user has typed, which may be relative. It may be empty.
void remove_paths(nlohmann::json& value, const std::string& given_path);

}  // namespace ballast::tools
