// Summarises what determines the OpenCL devices that a process will find. It is read without starting a driver.
#pragma once

#include <ctime>
#include <string>
#include <string_view>

namespace ballast {

struct DriverSetup {
  // The fingerprint changes with the installed drivers, the GPUs that the process may open, and the environment
  // variables that hide or select a device.
  std::string fingerprint;
  std::time_t last_installed = 0;
};

// `wanted_device` is the value of BALLAST_DEVICE.
DriverSetup read_driver_setup(std::string_view wanted_device);

}  // namespace ballast
