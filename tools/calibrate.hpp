#pragma once

#include "tools/command.hpp"

namespace ballast::tools {

// Measures the costs by which `auto` routes calls, on every candidate device and on the system BLAS. It saves them in
// the user's data folder.
Exit calibrate(const CommonOptions& options);

}  // namespace ballast::tools
