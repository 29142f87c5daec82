// BALLAST_VERIFY through the plugin, against faults that begin after the self-check.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "core/call_facts.hpp"
#include "tests/device/buffered_call.hpp"
#include "tests/device/level3_models.hpp"
#include "tests/device/problem.hpp"
#include "tests/fault_layer/fault_layer.hpp"
#include "tests/support/opened_plugin.hpp"
#include "tests/support/process.hpp"

namespace ballast::test {
namespace {

using fault::Effect;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr opencl::CheckShape modest{70, 45, 33};
const Call dgemm = gemm_model(Type::float64);

OpenedPlugin verifying(std::uint64_t device_memory = 0) {
  return OpenedPlugin(plugin_file("opencl"), {.verify = BALLAST_SWITCH_ON, .device_memory = device_memory});
}

testing::AssertionResult solves(const OpenedPlugin& plugin, const Call& model, Memory memory = Memory::host,
                                const opencl::CheckShape& shape = modest) {
  Problem problem(model, shape);
  std::optional<BufferedCall> buffered;
  if (memory == Memory::opencl) buffered.emplace(problem.call());
  if (plugin.run(buffered ? buffered->call() : problem.call()) != Status::done)
    return testing::AssertionFailure() << plugin.last_error();
  if (buffered) buffered->download_output();
  return problem.is_right();
}

fault::Rule once(Effect effect, const std::string& kernel, Index first = 1) {
  return {.effect = effect, .kernel = kernel, .first = first, .count = 1};
}

TEST(Verify, IsSilentOnAllOfLevel3) {
  const OpenedPlugin plugin = verifying();
  const fault::Injection counter({{.effect = Effect::hang, .kernel = "verify_sample", .until = "/"}});
  std::vector<Call> models = level3_models(Type::float64);
  models.push_back(gemm_model(Type::bfloat16));
  for (const Call& model : models) EXPECT_TRUE(solves(plugin, model));
  EXPECT_EQ(plugin.calls_on("opencl"), std::ssize(models));
  EXPECT_GT(counter.strikes(), std::ssize(models));
  EXPECT_THAT(plugin.warnings(), testing::IsEmpty());
}

TEST(Verify, IsWhatCatchesALateFault) {
  for (const bool verified : {false, true}) {
    const ScopedVariables variables(Variables{{"BALLAST_VERIFY", verified ? "1" : "0"}});
    const OpenedPlugin plugin(plugin_file("opencl"));
    ASSERT_TRUE(solves(plugin, dgemm));
    const fault::Injection late({once(Effect::wrong_last_value, "gemm")});
    EXPECT_EQ(static_cast<bool>(solves(plugin, dgemm)), verified);
  }
}

// Beta is -3, so an update that starts from the spoiled output shows.
TEST(Verify, RedoesAWrongResultOnTheNextRung) {
  for (const Memory memory : {Memory::host, Memory::opencl}) {
    for (const Effect effect : {Effect::wrong_last_value, Effect::do_nothing}) {
      const OpenedPlugin plugin = verifying();
      ASSERT_TRUE(solves(plugin, dgemm, memory));
      const fault::Injection late({once(effect, "gemm")});
      EXPECT_TRUE(solves(plugin, dgemm, memory));
      EXPECT_EQ(plugin.calls_on("opencl"), 2);
      EXPECT_THAT(plugin.warnings(), ElementsAre(AllOf(HasSubstr("gemm d"), HasSubstr("verification of d mul"))));
      const nlohmann::json fallbacks = plugin.report().at("fallbacks");
      ASSERT_EQ(fallbacks.size(), 1);
      EXPECT_THAT(fallbacks[0].at("reason").get<std::string>(), HasSubstr("is off by"));
    }
  }
}

TEST(Verify, RestoresATriangleAndASolveInTheCallersBuffer) {
  const std::vector<Call> models = level3_models(Type::float64);
  const Call& syr2k = models.at(6);
  for (const Call& model : {syr2k, models.back()}) {
    const OpenedPlugin plugin = verifying();
    ASSERT_TRUE(solves(plugin, model, Memory::opencl));
    const fault::Injection late(
        {once(Effect::wrong_values, model.operation == Operation::mul2 ? "gemm" : "triangular_block")});
    EXPECT_TRUE(solves(plugin, model, Memory::opencl));
    EXPECT_EQ(plugin.calls_on("opencl"), 2);
    EXPECT_THAT(plugin.warnings(), testing::Contains(HasSubstr("verification"))) << summary(model);
    EXPECT_EQ(late.strikes(), 1);
  }
}

TEST(Verify, LeavesTheOutputUntouchedIfItCannotBeSaved) {
  const OpenedPlugin lenient = verifying();
  const OpenedPlugin strict(plugin_file("opencl"), {.strict = BALLAST_SWITCH_ON, .verify = BALLAST_SWITCH_ON});
  for (const Effect effect : {Effect::error, Effect::fail_later}) {
    const fault::Injection unsaved({{.effect = effect, .function = "clEnqueueCopyBuffer"}});
    EXPECT_TRUE(solves(lenient, dgemm, Memory::opencl));
    Problem problem(dgemm, modest);
    BufferedCall buffered(problem.call());
    EXPECT_EQ(strict.run(buffered.call()), Status::refused);
    buffered.download_output();
    EXPECT_TRUE(problem.is_untouched());
  }
  EXPECT_EQ(lenient.calls_on("reference"), 2);
}

TEST(Verify, RedoesAWrongTile) {
  const OpenedPlugin plugin = verifying(256 << 10);
  constexpr opencl::CheckShape past_memory{110, 100, 80};
  ASSERT_TRUE(solves(plugin, dgemm, Memory::host, past_memory));
  const fault::Injection late({once(Effect::wrong_last_value, "gemm", 9)});
  EXPECT_TRUE(solves(plugin, dgemm, Memory::host, past_memory));
  EXPECT_EQ(plugin.calls_on("opencl"), 2);
  EXPECT_THAT(plugin.warnings(), ElementsAre(HasSubstr("verification")));
}

TEST(Verify, ChecksEveryItemOfABatch) {
  constexpr Index side = 8, items = 3;
  std::vector<double> ones(side * side, 1), c(side * side * items);
  const View input = dense_view(Type::float64, Memory::host, ones.data(), side, side, side);
  Call call{.a = input, .b = input, .c = input, .batch_count = items};
  call.c.data = c.data();
  call.c.batch_stride = side * side;
  const OpenedPlugin plugin = verifying();
  ASSERT_EQ(plugin.run(call), Status::done);
  const fault::Injection late({once(Effect::wrong_last_value, "gemm")});
  call.alpha = 2;
  ASSERT_EQ(plugin.run(call), Status::done);
  EXPECT_THAT(c, testing::Each(2 * side));
  EXPECT_THAT(plugin.warnings(), ElementsAre(HasSubstr("verification")));
}

TEST(Verify, LeavesTheDeviceIfTheVerifierNeverWorks) {
  for (const Effect effect : {Effect::fail_build, Effect::error, Effect::do_nothing, Effect::wrong_values}) {
    const OpenedPlugin plugin = verifying();
    const fault::Injection broken({{.effect = effect, .kernel = "verify_project"}});
    EXPECT_TRUE(solves(plugin, dgemm));
    EXPECT_EQ(plugin.calls_on("reference"), 1);
    EXPECT_THAT(plugin.warnings(), ElementsAre(HasSubstr("results cannot be verified")));
  }
}

// The last of these projections comes after the caller's output has changed.
TEST(Verify, LeavesTheDeviceIfTheVerifierStops) {
  const OpenedPlugin plugin = verifying();
  ASSERT_TRUE(solves(plugin, dgemm, Memory::opencl));
  for (Index nth = 1; nth <= 4; ++nth) {
    const fault::Injection stop({once(Effect::do_nothing, "verify_project", nth)});
    EXPECT_TRUE(solves(plugin, dgemm, Memory::opencl));
    EXPECT_EQ(plugin.calls_on("reference"), nth);
  }
}

}  // namespace
}  // namespace ballast::test
