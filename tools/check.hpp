#pragma once

#include <vector>

#include "ballast/view.hpp"
#include "tools/command.hpp"
#include "tuning_db/reader/parameters.hpp"

namespace ballast::tools {

struct CheckOptions {
  std::vector<tuning::Family> families;
  std::vector<Type> precisions;
};

// Self-checks the selected device's parameters. A step down is a failure, and so is a device or tuning file that
// cannot be used.
Exit check(const CommonOptions& common, const CheckOptions& options);

}  // namespace ballast::tools
