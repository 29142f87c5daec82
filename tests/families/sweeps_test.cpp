// Solves for one column with the kernel that GPUs use, which a CPU device's own parameters never choose.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "backends/opencl/families/common/sample_views.hpp"
#include "core/types.hpp"
#include "tests/families/agreement.hpp"
#include "tests/families/random_calls.hpp"
#include "tests/support/files.hpp"
#include "tests/support/skip.hpp"

namespace ballast::test {
namespace {

class Sweeps : public testing::Test {
 protected:
  void SetUp() override {
    SKIP_UNLESS(!runs_on_pocl_5(), other_than_pocl_5);
    const nlohmann::json entry{
        {"family", "block_solve"}, {"variant", "standard"}, {"parameters", {{"group_size", 128}}}};
    runner.emplace(tuning_file_with(entry, folder));
  }

  static Call solve(const View& a) {
    return {.operation = Operation::trsolve, .a = a, .c = opencl::sample::vector(a.type, a.rows), .alpha = 2};
  }

  // The orders lie on both sides of a step, a turn, a block and a work-group.
  void expect_agreement(Type type, Storage storage, bool transposed) {
    for (const Index order : {2, 9, 32, 33, 95, 96, 97, 128, 129, 192, 331}) {
      const View lower = opencl::sample::lower(type, Structure::triangular, storage, order);
      EXPECT_EQ(disagreement(*runner, solve(transposed ? lower.transposed().conjugated() : lower), Memory::opencl), "")
          << order;
    }
  }

  TemporaryFolder folder;
  std::optional<DeviceRunner> runner;
};

TEST_F(Sweeps, AgreeWithTheReferenceAlongRows) { expect_agreement(Type::complex64, Storage::full, true); }

// The reciprocal of such a diagonal element is not a normal number, so its block is solved again with true divisions.
TEST_F(Sweeps, DivideByHugeAndTinyElements) {
  constexpr Index order = 150;
  std::vector<float> a(order * order), x(order);
  for (Index i = 0; i < order; ++i) {
    const float size = i % 37 == 5 ? 0x1.8p126F : i % 41 == 7 ? 0x1.8p-124F : 3;
    a[i * (order + 1)] = size;
    if (i > 0) a[i * (order + 1) - order] = size;
    x[i] = i > 0 ? size : size / 2;
  }
  const View lower = opencl::sample::lower(Type::float32, Structure::triangular, Storage::full, order);
  const auto solved = [&](const View& view, std::vector<float> right_side) {
    runner->run(solve(view), {std::as_writable_bytes(std::span(a)), {}, std::as_writable_bytes(std::span(right_side))});
    return right_side;
  };
  EXPECT_THAT(solved(lower, x), testing::Each(1));
  // The same equations, last first, make an upper triangle.
  std::ranges::reverse(a);
  std::ranges::reverse(x);
  View upper = lower;
  upper.upper = true;
  EXPECT_THAT(solved(upper, x), testing::Each(1));
}

using LongSweeps = Sweeps;

TEST_F(LongSweeps, AgreeWithTheReferenceInEveryPrecisionAndStorage) {
  for (const Type type : blas_types) {
    for (const Storage storage : {Storage::full, Storage::packed_columns}) {
      for (const bool transposed : {false, true}) expect_agreement(type, storage, transposed);
    }
  }
}

}  // namespace
}  // namespace ballast::test
