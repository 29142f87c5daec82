#pragma once

#include <gtest/gtest.h>

#include <vector>

#include "backends/opencl/check/form.hpp"
#include "backends/opencl/check/operands.hpp"

namespace ballast::test {

// Calls without data for gemm, symm, syrk, syr2k, trmm and trsm: each triangle, in both layouts.
std::vector<Call> level3_models(Type type);
Call gemm_model(Type type);

// A call on small integers between guard zones, with the reference's answer.
class ExactProblem {
 public:
  ExactProblem(const Call& model, const opencl::CheckShape& shape, Scalar beta = -3);
  ExactProblem(const ExactProblem&) = delete;
  ExactProblem& operator=(const ExactProblem&) = delete;

  [[nodiscard]] const Call& call() const { return call_; }
  // All the memory of a, b and c.
  std::array<std::span<std::byte>, 3> memory() { return {a_.bytes(), b_.bytes(), c_.bytes()}; }
  testing::AssertionResult is_solved() { return holds(solved_); }
  testing::AssertionResult is_untouched() { return holds(untouched_); }

 private:
  testing::AssertionResult holds(const opencl::Operand& expected);

  Call call_;
  opencl::Operand a_, b_, c_, untouched_, solved_;
  double tolerance_ = 0;
};

}  // namespace ballast::test
