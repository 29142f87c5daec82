#pragma once

#include <string>

#include "tests/families/device_runner.hpp"

namespace ballast::test {

// Runs a call without data on seeded operands, on OpenCL and on the reference. Says where they differ by more than
// rounding can explain, or where OpenCL changed a byte that is not an output's; empty if they agree.
// All that must not be read is NaN.
std::string disagreement(DeviceRunner& runner, const Call& call, Memory memory);

}  // namespace ballast::test
