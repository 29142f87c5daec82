// The OpenCL drivers are part of macOS, so they change only with the system's version and the model of the machine.
#include "core/os/driver_setup.hpp"

#include <array>

#include "core/os/file.hpp"
#include "core/os/macos/task.hpp"

namespace ballast {

std::set<std::string> listed_drivers() { return {}; }

std::string describe_drivers_and_gpus(std::time_t& last_installed) {
  if (const auto facts = facts_of_file("/System/Library/CoreServices/SystemVersion.plist"))
    last_installed = facts->placed;
  std::string text;
  for (const char* name : {"kern.osversion", "hw.model", "machdep.cpu.brand_string"})
    text.append(macos::kernel_value<std::array<char, 256>>(name).data()).append("\n");
  return text;
}

}  // namespace ballast
