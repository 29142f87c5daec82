// Asynchronous calls that the CPU computes.
#include <gmock/gmock.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <optional>

#include "backends/opencl/families/common/sample_views.hpp"
#include "tests/device/level3_models.hpp"
#include "tests/fault_layer/fault_layer.hpp"
#include "tests/queues/gated_call.hpp"
#include "tests/support/files.hpp"
#include "tests/support/skip.hpp"

namespace ballast::test {
namespace {

constexpr opencl::CheckShape small_shape{13, 7, 5};

class LateCpu : public testing::Test {
 protected:
  // The call returns while its gate is shut.
  static void start(const OpenedPlugin& plugin, GatedCall& gated) {
    const auto run = [&] {
      EXPECT_EQ(plugin.run(gated.call()), Status::done) << plugin.last_error();
      EXPECT_GT(gated.done().status(), CL_COMPLETE);
    };
    EXPECT_TRUE(ends_before(run, [&] { gated.open_gate(); }));
  }

  // No kernel builds, so every call goes to the CPU.
  const fault::Injection no_kernels{{{.function = "clCreateProgram"}}};
  const Call dgemm = gemm_model(Type::float64);
  QueueWithContext queue = queue_in_new_context();
};

TEST_F(LateCpu, ReturnsAtOnceAndItsEventCoversIt) {
  const OpenedPlugin plugin(plugin_file("opencl"));
  View strided = opencl::sample::vector(Type::complex128);
  strided.row_stride = -2;
  std::vector<Call> models = level3_models(Type::float64);
  models.push_back({.operation = Operation::axpy, .a = strided, .c = strided});
  models.push_back({Operation::dot, strided, strided, opencl::sample::vector(Type::complex128, 1)});
  for (const QueueWithContext& where : {queue, queue_in_new_context(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)}) {
    for (const Call& model : models) {
      GatedCall gated(where, model, small_shape);
      start(plugin, gated);
      EXPECT_TRUE(gated.is_solved());
    }
  }
  EXPECT_EQ(plugin.calls_on("reference"), 2 * std::ssize(models));
  EXPECT_EQ(plugin.calls_on("opencl"), 0);
}

TEST_F(LateCpu, KeepsTheOrderOfItsQueueAndHoldsUpNoOther) {
  const OpenedPlugin plugin(plugin_file("opencl"));
  GatedCall waiting(queue, opencl::sample::listed(dgemm), small_shape);
  auto places = opencl::uneven_places;
  waiting.call().c.batch_places = places.data();
  ASSERT_EQ(plugin.run(waiting.call()), Status::done);
  places.fill(0);
  EXPECT_TRUE(ends_before([&] { expect_solves(plugin, queue_in_new_context(), dgemm); }, [&] { waiting.open_gate(); }));
  EXPECT_TRUE(waiting.is_solved_on(queue));
}

TEST_F(LateCpu, ItsEventFailsIfItsOperandsDoNotArrive) {
  const OpenedPlugin plugin(plugin_file("opencl"));
  GatedCall gated(queue, dgemm, small_shape);
  fault::Rule lost{.effect = fault::Effect::fail_later, .function = "clEnqueueReadBuffer"};
  const fault::Injection failure({{.function = "clCreateProgram"}, lost});
  start(plugin, gated);
  EXPECT_NE(clWaitForEvents(1, &gated.done().get()), CL_SUCCESS);
  EXPECT_LT(gated.done().status(), 0);
}

TEST_F(LateCpu, IsDoneAtOnceIfTheDriverRefusesToUnmapAhead) {
  const OpenedPlugin plugin(plugin_file("opencl"));
  const fault::Injection refusal({{.function = "clCreateProgram"}, {.function = "clEnqueueUnmapMemObject"}});
  expect_solves(plugin, queue, dgemm);
  EXPECT_EQ(plugin.calls_on("reference"), 1);
}

TEST_F(LateCpu, FinishesAfterItsBackendHasClosed) {
  GatedCall gated(queue, dgemm, small_shape);
  const auto run_and_close = [&] { EXPECT_EQ(OpenedPlugin(plugin_file("opencl")).run(gated.call()), Status::done); };
  EXPECT_TRUE(ends_before(run_and_close, [&] { gated.open_gate(); }));
  EXPECT_TRUE(gated.is_solved());
}

TEST_F(LateCpu, UsesTheHostsServiceOnlyWithinRun) {
  std::atomic<int> calls = 0;
  const ballast_host host{.size = sizeof(host),
                          .context = &calls,
                          .log = [](void*, std::uint32_t, const char*) {},
                          .note = [](void*, const ballast_note*) {},
                          .run_on_cpu = [](void* count, const ballast_call* call) -> ballast_status {
                            ++*static_cast<std::atomic<int>*>(count);
                            EXPECT_EQ(call->c->rows, 0);
                            return BALLAST_DONE;
                          }};
  const OpenedPlugin plugin(plugin_file("opencl"), {.host = &host});
  GatedCall gated(queue, dgemm, small_shape);
  ASSERT_EQ(plugin.run(gated.call()), Status::done);
  EXPECT_EQ(calls, 1);
  gated.open_gate();
  EXPECT_TRUE(gated.is_solved());
  EXPECT_EQ(calls, 1);
}

TEST_F(LateCpu, IsCountedForTheCpuByLibballast) {
  const OpenedPlugin library(built("lib/libballast.so"), {.backend = "opencl"});
  GatedCall gated(queue, dgemm, small_shape);
  start(library, gated);
  EXPECT_TRUE(gated.is_solved());
  EXPECT_EQ(library.calls_on("reference"), 1);
  EXPECT_EQ(library.calls_on("opencl"), 0);
}

TEST_F(LateCpu, UsesTheSystemBlasUnderAuto) {
  SKIP_UNLESS(has_library("libblas.so.3"), "a system BLAS");
  const OpenedPlugin library(built("lib/libballast.so"), {.backend = "auto"});
  GatedCall gated(queue, dgemm, small_shape);
  start(library, gated);
  EXPECT_TRUE(gated.is_solved());
  EXPECT_EQ(library.calls_on("system"), 1);
  EXPECT_THAT(library.warnings(), testing::Contains(testing::HasSubstr("using the system backend")));
}

TEST_F(LateCpu, LetsTheProcessExitWhileItWaits) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto leave = [&] {
    const OpenedPlugin plugin(plugin_file("opencl"));
    GatedCall gated(queue, dgemm, small_shape);
    alarm(patience.count());
    std::exit(static_cast<int>(plugin.run(gated.call())));
  };
  EXPECT_EXIT(leave(), testing::ExitedWithCode(BALLAST_DONE), "");
}

TEST_F(LateCpu, IsLeftToTheParentByAFork) {
  std::optional<OpenedPlugin> plugin(std::in_place, plugin_file("opencl"));
  GatedCall gated(queue, dgemm, small_shape);
  ASSERT_EQ(plugin->run(gated.call()), Status::done);
  const pid_t child = fork();
  if (child == 0) {
    alarm(patience.count());
    const bool solved = Problem(dgemm, small_shape).is_solved_by(*plugin);
    plugin.reset();
    _exit(solved ? 0 : 1);
  }
  int status = -1;
  waitpid(child, &status, 0);
  EXPECT_EQ(status, 0);
  gated.open_gate();
  EXPECT_TRUE(gated.is_solved());
}

}  // namespace
}  // namespace ballast::test
