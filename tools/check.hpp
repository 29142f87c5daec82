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

// Self-checks the selected device's kernels. It fails if a kernel steps down the ladder to other parameters, or if a
// device or tuning file cannot be used.
Exit check(const CommonOptions& common, const CheckOptions& options);

}  // namespace ballast::tools
