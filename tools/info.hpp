#pragma once

#include "tools/command.hpp"

namespace ballast::tools {

// Lists backends, devices and the parameters that would be used. It builds no kernel, and succeeds without OpenCL.
Exit info(const CommonOptions& options);

}  // namespace ballast::tools
