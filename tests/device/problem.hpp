#pragma once

#include <gtest/gtest.h>

#include "backends/opencl/model/form.hpp"
#include "backends/opencl/proof/cases/check_case.hpp"
#include "tests/device/callers_device.hpp"
#include "tests/support/opened_plugin.hpp"

namespace ballast::test {

// Holds a call with seeded data between guard zones, and the reference's result for it. By default alpha and beta are
// neither 0 nor 1, so applying one twice changes the result.
class Problem {
 public:
  enum class Data { integers, integers_with_zero_beta, full_mantissas };

  Problem(const Call& form, const opencl::CheckShape& shape, Data data = Data::integers);

  // These serve a test that runs the call itself, once. They return the call on host memory, and all the memory of a, b
  // and c.
  [[nodiscard]] Call call() { return result_.on_host(); }
  std::array<opencl::Operand, 3>& operands() { return result_.operands(); }

  // Each run starts from the same data.
  Status run(const OpenedPlugin& plugin);
  // Passes `action` the call on OpenCL buffers that the caller owns.
  void run_on_buffers(const std::function<void(const Call&)>& action);
  // Runs the call, and requires both success and the correct result.
  testing::AssertionResult is_solved_by(const OpenedPlugin& plugin);

  // These check the last run. Both compare all operands and their padding.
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
