#pragma once

#include "tools/command.hpp"

namespace ballast::tools {

// Measures what `auto` routes by, on every candidate device and the system BLAS, and saves it in the user's data
// folder.
Exit calibrate(const CommonOptions& options);

}  // namespace ballast::tools
