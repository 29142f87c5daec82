#pragma once

#include "tools/command.hpp"

namespace ballast::tools {

// Measures what `auto` routes by, on the selected device and the system BLAS, and saves it in the user's data folder.
Exit calibrate(const CommonOptions& options);

}  // namespace ballast::tools
