#pragma once

#include <string>

#include "tools/check.hpp"

namespace ballast::tools {

// Tests a plugin against plugin.h, on host memory. `backend` is its path, or the name of a shipped one.
Exit check_plugin(const CommonOptions& common, const CheckOptions& options, const std::string& backend);

}  // namespace ballast::tools
