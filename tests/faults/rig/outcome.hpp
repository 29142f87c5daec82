// A report, in the few words that tests compare.
#pragma once

#include <gtest/gtest.h>

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "tests/support/opened_plugin.hpp"

namespace ballast::test {

struct Outcome {
  explicit Outcome(const nlohmann::json& report);
  explicit Outcome(const OpenedPlugin& plugin);

  // The steps of one family and precision, as in "gemm d", form a chain from `first` down to `last`.
  [[nodiscard]] testing::AssertionResult descends(const std::string& subject, const std::string& first,
                                                  const std::string& last) const;

  Index on_opencl;
  Index on_cpu;
  std::vector<std::string> sources;  // as in "gemm d: tuned"
  std::vector<std::string> steps;    // as in "gemm d: tuned -> vendor-default"
  std::vector<std::string> reasons;
};

}  // namespace ballast::test
