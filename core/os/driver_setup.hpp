// What decides which OpenCL devices a process will find, read without starting a driver.
#pragma once

#include <ctime>
#include <string>
#include <string_view>

namespace ballast {

struct DriverSetup {
  // Changes with the installed drivers, the GPUs that the process may open, and the variables that hide or choose one.
  std::string fingerprint;
  std::time_t last_installed = 0;
};

// `wanted_device` is the value of BALLAST_DEVICE.
DriverSetup read_driver_setup(std::string_view wanted_device);

}  // namespace ballast
