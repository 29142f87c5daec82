#pragma once

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "ballast/view.hpp"
#include "tests/support/files.hpp"
#include "tests/support/process.hpp"

namespace ballast::test {

struct Outing {
  std::string scenario = "multiply";
  std::string door = "plugin";
  std::string host = "plain_host";
  Variables variables{};
  std::vector<std::string> unset{};
};

// One run of a host program on the OpenCL backend, in a folder of its own.
class Visit {
 public:
  explicit Visit(const Outing& outing);

  // The host ended well and got no warning, and OpenCL computed so many calls.
  [[nodiscard]] testing::AssertionResult ran_on_device(Index calls = 1) const;

  Finished finished;
  std::vector<std::string> warnings;
  std::vector<std::string> builds;  // from source
  // From the reports of the host and its children.
  Index device_calls = 0;
  Index cpu_calls = 0;
  std::vector<std::filesystem::path> litter;  // what else is left in the folder
};

}  // namespace ballast::test
