#include "backends/opencl/driver/unloadable.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <vector>

#include "core/os/driver_setup.hpp"
#include "core/os/library.hpp"

namespace ballast::opencl {

std::string why_no_platform() {
  std::vector<std::string> causes;
  for (const std::string& library : listed_drivers()) {
    causes.push_back(DynamicLibrary::load(library.c_str())
                         ? fmt::format("{} loads, but offers no platform", library)
                         : fmt::format("{} does not load: {}", library, DynamicLibrary::last_failure()));
  }
  if (causes.empty()) return "no OpenCL driver is installed";
  return fmt::format("no OpenCL driver works: {}", fmt::join(causes, "; "));
}

}  // namespace ballast::opencl
