#pragma once

#include <gtest/gtest.h>

#include "backends/opencl/model/form.hpp"
#include "backends/opencl/proof/cases/check_case.hpp"
#include "tests/device/callers_device.hpp"
#include "tests/support/opened_plugin.hpp"

namespace ballast::test {

// A call with seeded data between guard zones, and what the reference makes of it. Its alpha and beta are neither 0
// nor 1, so applying one twice shows.
class Problem {
 public:
  enum class Data { integers, integers_with_zero_beta, full_mantissas };

  Problem(const Call& form, const opencl::CheckShape& shape, Data data = Data::integers);

  // For a test that runs the call by itself, once: the call on host memory, and all the memory of a, b and c.
  [[nodiscard]] Call call() { return result_.on_host(); }
  std::array<opencl::Operand, 3>& operands() { return result_.operands(); }

  // Each run starts from the same data.
  Status run(const OpenedPlugin& plugin);
  // Gives `action` the call on buffers of the caller's own.
  void run_on_buffers(const std::function<void(const Call&)>& action);
  // Runs it, and demands both success and the right answer.
  testing::AssertionResult is_solved_by(const OpenedPlugin& plugin);

  // Of the last run; both cover all operands and their padding.
  testing::AssertionResult is_right() { return result_matches(expected_); }
  testing::AssertionResult is_untouched() { return result_matches(given_); }

 private:
  Problem(const Call& sized, Data data);
  Problem(const Call& sized, const opencl::Round& round);
  testing::AssertionResult result_matches(opencl::CheckCase& wanted);

  double tolerance_;
  opencl::CheckCase given_;
  opencl::CheckCase expected_;
  opencl::CheckCase result_;
};

}  // namespace ballast::test
