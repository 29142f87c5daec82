// A call that waits, for the device or for its caller's event, holds up no other.
#include <gmock/gmock.h>

#include "backends/opencl/families/common/sample_views.hpp"
#include "tests/device/level3_models.hpp"
#include "tests/fault_layer/fault_layer.hpp"
#include "tests/queues/gated_call.hpp"
#include "tests/support/files.hpp"
#include "tests/support/skip.hpp"

namespace ballast::test {
namespace {

// Runs `first` on a thread until it is inside the driver's `function`, and demands that `second` ends meanwhile.
void expect_independent(const std::string& function, const std::function<void()>& first,
                        const std::function<void()>& second) {
  const TemporaryFolder folder;
  const fault::Injection pause(
      {{.effect = fault::Effect::hang, .function = function, .count = 1, .until = folder / "release"}});
  const std::jthread held(first);
  EXPECT_TRUE(comes_true([&] { return pause.strikes() > 0; })) << function;
  EXPECT_TRUE(ends_before(second, [&] { write_file(folder / "release", ""); })) << function;
}

TEST(Waiting, ASynchronousCallBehindAnEventHoldsUpNoOtherQueue) {
  const OpenedPlugin plugin(plugin_file("opencl"), {.strict = BALLAST_SWITCH_ON});
  const QueueWithContext first = queue_in_new_context();
  const compute::command_queue second(first.get_context(), first.get_device());
  const Call dgemm = gemm_model(Type::float64);
  expect_solves(plugin, first, dgemm);

  GatedCall waiting(first, dgemm);
  waiting.keep_a_on_host();
  const fault::Injection counter({{.effect = fault::Effect::hang, .until = "/"}});
  auto status = std::async(std::launch::async, [&] { return plugin.run(waiting.call()); });
  EXPECT_TRUE(comes_true([&] { return counter.strikes() > 0; }));
  EXPECT_TRUE(ends_before([&] { expect_solves(plugin, second, dgemm); }, [&] { waiting.open_gate(); }));
  ASSERT_EQ(status.get(), Status::done);
  EXPECT_TRUE(waiting.is_solved());
}

TEST(Waiting, CallsOnHostMemoryDoNotWaitForOneAnother) {
  // A GPU takes the larger shape in tiles.
  const std::array<opencl::CheckShape, 2> shapes{{{20, 20, 20}, {380, 380, 8}}};
  for (const std::uint32_t verify : {BALLAST_SWITCH_OFF, BALLAST_SWITCH_ON}) {
    const OpenedPlugin plugin(plugin_file("opencl"), {.strict = BALLAST_SWITCH_ON, .verify = verify});
    for (const opencl::CheckShape& shape : shapes) {
      const auto solve = [&] { EXPECT_TRUE(Problem(gemm_model(Type::float64), shape).is_solved_by(plugin)); };
      solve();
      for (const char* function : {"clWaitForEvents", "clEnqueueNDRangeKernel"})
        expect_independent(function, solve, solve);
    }
  }
}

TEST(Waiting, ACallInTilesHoldsUpNoCallThatTheMemoryStillHolds) {
  const fault::Injection limit({}, {.max_allocation_bytes = 1 << 20});
  const OpenedPlugin plugin(plugin_file("opencl"), {.strict = BALLAST_SWITCH_ON});
  const auto solve = [&] { EXPECT_TRUE(Problem(gemm_model(Type::float64), {400, 300, 8}).is_solved_by(plugin)); };
  solve();
  // Only the pipeline waits for a whole queue.
  expect_independent("clFinish", solve, solve);
}

TEST(Waiting, ASelfCheckHoldsUpNoCallOfAnotherKernel) {
  const OpenedPlugin plugin(plugin_file("opencl"), {.strict = BALLAST_SWITCH_ON});
  const View x = opencl::sample::vector(Type::float64);
  expect_independent(
      "clFinish",
      [&] {
        EXPECT_TRUE(Problem(gemm_model(Type::float64), {20, 20, 20}).is_solved_by(plugin));
      },
      [&] { EXPECT_TRUE(Problem({.operation = Operation::axpy, .a = x, .c = x}, {.m = 99}).is_solved_by(plugin)); });
}

TEST(Waiting, AnOutOfOrderQueueRunsACallPastOneThatWaitsWithScratch) {
  const OpenedPlugin plugin(plugin_file("opencl"), {.strict = BALLAST_SWITCH_ON});
  const QueueWithContext queue = queue_in_new_context(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  // Other drivers may run such a queue in order.
  SKIP_UNLESS(queue.get_device().platform().name().starts_with("Portable"), "a PoCL device");
  const Call symm = level3_models(Type::float64).at(2);
  expect_solves(plugin, queue, symm);
  GatedCall waiting(queue, symm);
  EXPECT_EQ(plugin.run(waiting.call()), Status::done);
  EXPECT_TRUE(ends_before([&] { expect_solves(plugin, queue, symm); }, [&] { waiting.open_gate(); }));
  EXPECT_TRUE(waiting.is_solved());
}

TEST(Waiting, ARetryAfterAFailedLaunchDoesNotWaitForTheCallersEvent) {
  const OpenedPlugin plugin(plugin_file("opencl"));
  const QueueWithContext queue = queue_in_new_context();
  // Its first launch writes only scratch, and the product then fails.
  const Call symm = level3_models(Type::float64).at(2);
  expect_solves(plugin, queue, symm);
  GatedCall gated(queue, symm);
  const fault::Injection failure({{.kernel = "gemm", .count = 1}});
  EXPECT_TRUE(ends_before([&] { EXPECT_EQ(plugin.run(gated.call()), Status::done); }, [&] { gated.open_gate(); }));
  EXPECT_TRUE(gated.is_solved());
  EXPECT_EQ(failure.strikes(), 1);
  EXPECT_EQ(plugin.calls_on("opencl"), 2);
}

}  // namespace
}  // namespace ballast::test
