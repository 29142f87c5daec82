#include "tests/support/skip.hpp"

#include <sstream>

#include "tests/support/files.hpp"

namespace ballast::test {

bool has_program(const std::string& name) { return run_program({"sh", "-c", "command -v \"$0\"", name}).status == 0; }

bool has_library(const std::string& name) {
  return run_program({built("tests/bin/probe").string(), "library", name}).status == 0;
}

std::vector<ListedDevice> opencl_devices(const Variables& variables) {
  const Finished probe = run_program({built("tests/bin/probe").string(), "devices"}, variables);
  if (probe.status != 0) throw std::runtime_error("cannot list the OpenCL devices: " + probe.err);
  std::istringstream lines(probe.out);
  std::vector<ListedDevice> devices;
  for (ListedDevice device; std::getline(lines, device.platform) && std::getline(lines, device.name);) {
    devices.push_back(device);
  }
  return devices;
}

}  // namespace ballast::test
