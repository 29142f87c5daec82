#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string>

#include "tests/device/callers_device.hpp"
#include "tests/support/files.hpp"
#include "tests/support/opened_plugin.hpp"

namespace ballast::test {

// All the memory of operands a, b and c, from position 0. An operand that the call lacks has none.
using OperandBytes = std::array<std::span<std::byte>, 3>;

// The OpenCL plugin in strict mode. Each run throws unless OpenCL computed the call, with no step down the ladder.
class DeviceRunner {
 public:
  explicit DeviceRunner(const std::string& tuning_file = "");

  // The one on shipped parameters, which tests share so that each kernel is built and checked once.
  static DeviceRunner& shared();

  // In a caller's buffers the kernels meet the strides and offsets as given; host memory is staged first.
  void run(Call call, const OperandBytes& bytes, Memory memory = Memory::opencl);
  // For a call whose views hold their data already.
  void run_in_place(Call call);

  [[nodiscard]] const OpenedPlugin& plugin() const { return plugin_; }

 private:
  OpenedPlugin plugin_;
};

// Writes a tuning file with this one entry into the folder, and returns its path.
std::string tuning_file_with(const nlohmann::json& entry, const TemporaryFolder& folder);

}  // namespace ballast::test
