#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <thread>

#include "backends/opencl/families/common/sample_views.hpp"
#include "backends/opencl/staging/pipeline/tiling.hpp"
#include "core/call_facts.hpp"
#include "tests/device/level3_models.hpp"
#include "tests/device/problem.hpp"
#include "tests/fault_layer/fault_layer.hpp"
#include "tests/support/opened_plugin.hpp"

namespace ballast::test {
namespace {

using fault::Effect;
using Data = Problem::Data;

// Blocks of 36 x 36 doubles, and far less than the operands of `past_memory`.
constexpr Index little_memory = Index{256} << 10;
constexpr opencl::CheckShape past_memory{170, 150, 130};

OpenedPlugin open_with(Index memory, std::uint32_t strict = BALLAST_SWITCH_ON) {
  return OpenedPlugin(plugin_file("opencl"), {.strict = strict, .device_memory = static_cast<std::uint64_t>(memory)});
}

void expect_solves(const OpenedPlugin& plugin, const Call& model, const opencl::CheckShape& shape,
                   Data data = Data::integers) {
  Problem problem(model, shape, data);
  ASSERT_EQ(plugin.run(problem.call()), Status::done) << plugin.last_error();
  EXPECT_TRUE(problem.is_right());
}

// Waiting for a file that exists changes nothing, so the rule only counts.
Index count_calls(const std::string& function, const OpenedPlugin& plugin, const Call& call) {
  const fault::Injection counter({{.effect = Effect::hang, .function = function, .until = "/"}});
  EXPECT_EQ(plugin.run(call), Status::done);
  return counter.strikes();
}

void expect_level3_runs_in_tiles(Type type, Index memory, const opencl::CheckShape& shape) {
  const OpenedPlugin plugin = open_with(memory);
  const std::vector<Call> models = level3_models(type);
  for (const Call& model : models)
    expect_solves(plugin, model, shape, &model == models.data() ? Data::integers_with_zero_beta : Data::integers);
  EXPECT_EQ(plugin.calls_on("opencl"), std::ssize(models));
  EXPECT_THAT(fault::take_violations(), testing::IsEmpty());
  EXPECT_THAT(plugin.warnings(), testing::IsEmpty());
}

TEST(Pipeline, RunsAllOfLevel3PastTheDeviceMemory) {
  expect_level3_runs_in_tiles(Type::float64, little_memory, past_memory);
}

// Each large call wants all the memory, and two of the small ones most of it.
TEST(Pipeline, ThreadsThatTogetherPassTheDeviceMemoryAllStayOnTheDevice) {
  const OpenedPlugin plugin = open_with(little_memory);
  constexpr opencl::CheckShape fitting{70, 70, 70};
  constexpr int repeats = 4;
  std::vector<std::jthread> threads;
  for (const opencl::CheckShape& shape : {past_memory, fitting, fitting, past_memory, fitting}) {
    threads.emplace_back([&plugin, shape] {
      for (int repeat = 0; repeat < repeats; ++repeat) expect_solves(plugin, gemm_model(Type::float64), shape);
    });
  }
  threads.clear();
  EXPECT_EQ(plugin.calls_on("opencl"), 5 * repeats);
}

TEST(LongPipeline, RunsAllOfLevel3WithBlocksThatThreadsShare) {
  expect_level3_runs_in_tiles(Type::complex64, Index{24} << 20, {900, 700, 600});
}

TEST(Pipeline, RunsABatchPastTheDeviceMemoryAndFinishesItAfterAFailure) {
  const OpenedPlugin plugin = open_with(little_memory, BALLAST_SWITCH_OFF);
  for (const Call& model : {gemm_model(Type::float64), level3_models(Type::float64).back()}) {
    expect_solves(plugin, opencl::sample::listed(model), {80, 70, 60});
    const fault::Injection late({{.function = "clEnqueueReadBuffer", .first = 8}});
    expect_solves(plugin, opencl::sample::listed(model), {80, 70, 60});
  }
  EXPECT_EQ(plugin.calls_on("opencl"), 2);
  EXPECT_EQ(plugin.calls_on("reference"), 2);
}

// The sums of this data are too long for bf16, so rounding between the steps of k would show.
TEST(Pipeline, RoundsAHalfTypeOnce) {
  const OpenedPlugin plugin = open_with(little_memory);
  expect_solves(plugin, gemm_model(Type::bfloat16), {170, 150, 300}, Data::full_mantissas);
  EXPECT_GT(count_calls("clEnqueueReadBuffer", plugin, Problem(gemm_model(Type::bfloat16), {170, 150, 300}).call()), 1);
}

TEST(Pipeline, RunsPastTheLargestAllocation) {
  const fault::Injection limit({}, {.max_allocation_bytes = 1 << 20});
  expect_solves(open_with(0), gemm_model(Type::float64), {500, 300, 280});
}

TEST(Pipeline, UploadsEachInputOnceAndTheOutputOnlyIfItIsRead) {
  // Too large to be staged whole, but with room for a and a column of b's blocks.
  constexpr opencl::CheckShape shape{72, 360, 72};
  const OpenedPlugin plugin = open_with(little_memory);
  expect_solves(plugin, gemm_model(Type::float64), shape);
  Problem overwriting(gemm_model(Type::float64), shape, Data::integers_with_zero_beta);
  Problem updating(gemm_model(Type::float64), shape);
  ASSERT_EQ(opencl::Tiling(updating.call(), little_memory, little_memory).tiles().size(), 2 * 10);
  EXPECT_EQ(count_calls("clEnqueueWriteBuffer", plugin, overwriting.call()), 2 * 2 + 2 * 10);
  EXPECT_EQ(count_calls("clEnqueueWriteBuffer", plugin, updating.call()), 2 * 2 + 2 * 10 + 2 * 10);
}

TEST(Pipeline, SurvivesAFailureInAnyTransfer) {
  constexpr opencl::CheckShape shape{110, 100, 40};
  const OpenedPlugin plugin = open_with(little_memory, BALLAST_SWITCH_OFF);
  for (const Call& model : {gemm_model(Type::float64), level3_models(Type::float64).back()}) {
    expect_solves(plugin, model, shape);
    for (const char* function : {"clEnqueueWriteBuffer", "clEnqueueReadBuffer"}) {
      const Index transfers = count_calls(function, plugin, Problem(model, shape).call());
      ASSERT_GT(transfers, 3);
      for (Index nth = 1; nth <= transfers; ++nth) {
        const Index before = plugin.calls_on("reference");
        const fault::Injection failure({{.effect = nth % 2 == 0 ? Effect::error : Effect::fail_later,
                                         .function = function,
                                         .first = nth,
                                         .count = 1}});
        expect_solves(plugin, model, shape);
        EXPECT_EQ(plugin.calls_on("reference"), before + 1) << function << " " << nth;
      }
    }
  }
}

TEST(Pipeline, AFailedLaunchInALateTileStepsDownAndStaysOnTheDevice) {
  const OpenedPlugin plugin = open_with(little_memory);
  const Call model = gemm_model(Type::float64);
  expect_solves(plugin, model, past_memory);
  const Index launches = count_calls("clEnqueueNDRangeKernel", plugin, Problem(model, past_memory).call());
  const fault::Injection failure({{.effect = Effect::error, .first = launches * 3 / 4, .count = 1}});
  expect_solves(plugin, model, past_memory);
  EXPECT_EQ(plugin.report().at("fallbacks").size(), 1);
  EXPECT_EQ(plugin.calls_on("opencl"), 3);
}

TEST(Pipeline, StrictModeNeverLeavesTheOutputHalfDone) {
  const OpenedPlugin plugin = open_with(little_memory);
  expect_solves(plugin, gemm_model(Type::float64), past_memory);
  Problem problem(gemm_model(Type::float64), past_memory);
  {
    const fault::Injection early({{.function = "clEnqueueReadBuffer"}});
    EXPECT_EQ(plugin.run(problem.call()), Status::refused);
    EXPECT_TRUE(problem.is_untouched());
  }
  const fault::Injection late({{.function = "clEnqueueReadBuffer", .first = 9}});
  EXPECT_EQ(plugin.run(problem.call()), Status::finished_on_cpu);
  EXPECT_TRUE(problem.is_right());
}

}  // namespace
}  // namespace ballast::test
