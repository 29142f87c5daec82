// A test may skip only because the machine lacks a tool or a device, never because Ballast failed. So the condition
// must ask the system or OpenCL, as the functions here do, and must not depend on Ballast.
//
// CI sets TESTS_FORBID_SKIPS=1. A skip then fails its program, unless tests/expected_skips.txt lists what it needs.
#pragma once

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "tests/support/process.hpp"

// Use it like this: SKIP_UNLESS(has_program("oclgrind"), "Oclgrind");
#define SKIP_UNLESS(is_present, need)  \
  if (static_cast<bool>(is_present)) { \
  } else                               \
    GTEST_SKIP() << "needs " << (need)

namespace ballast::test {

// Returns whether the program is on the PATH.
bool has_program(const std::string& name);

// Returns whether the dynamic loader finds the library. A child process loads it, so this process is not affected.
bool has_library(const std::string& name);

struct ListedDevice {
  std::string platform;
  std::string name;

  [[nodiscard]] bool is_pocl() const { return platform == "Portable Computing Language"; }
};

// Returns the devices that OpenCL itself lists in a child process with these variables.
std::vector<ListedDevice> opencl_devices(const Variables& variables = {});

}  // namespace ballast::test
