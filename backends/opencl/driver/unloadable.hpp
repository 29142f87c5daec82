#pragma once

#include <string>

namespace ballast::opencl {

// The ICD loader silently skips a driver that it cannot load. Returns the reason why it has found no platform.
std::string why_no_platform();

}  // namespace ballast::opencl
