// Summarises what determines the OpenCL devices that a process will find. It is read without starting a driver.
#pragma once

#include <ctime>
#include <set>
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

// Returns the libraries that the system lists as OpenCL drivers.
std::set<std::string> listed_drivers();

// Returns a text that changes with the installed drivers and the GPUs, and sets `last_installed`.
std::string describe_drivers_and_gpus(std::time_t& last_installed);

}  // namespace ballast
