#pragma once

#include "tools/command.hpp"

namespace ballast::tools {

// Lists backends, devices, costs and the parameters that would be used. It builds no kernel, and needs no OpenCL.
Exit info(const CommonOptions& options);

}  // namespace ballast::tools
