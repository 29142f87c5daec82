// The driver fails at its Nth call, for every N of a short run.
#include <gmock/gmock.h>

#include "tests/faults/rig/outcome.hpp"
#include "tests/faults/rig/subjects.hpp"

namespace ballast::test {
namespace {

using fault::Effect;
using fault::Rule;

// Calls `run` with a rule for the 1st, 2nd, ... call of each kind, until it returns that the rule struck nothing.
void for_every_n(const std::vector<Rule>& kinds, const std::function<bool(const Rule&)>& run) {
  std::int64_t struck = 0;
  for (Rule rule : kinds) {
    rule.count = 1;
    for (; !testing::Test::HasFailure(); ++rule.first, ++struck) {
      SCOPED_TRACE(testing::Message() << "effect " << static_cast<int>(rule.effect) << " at call " << rule.first
                                      << " of " << rule.function);
      if (!run(rule)) break;
    }
  }
  EXPECT_GE(struck, 3);
}

const std::vector<Rule> driver_failures{{.function = "clCreate", .code = CL_MEM_OBJECT_ALLOCATION_FAILURE},
                                        {.function = "clEnqueue", .code = CL_MEM_OBJECT_ALLOCATION_FAILURE},
                                        {.function = "clEnqueue"},
                                        {.function = "clBuildProgram", .code = CL_OUT_OF_HOST_MEMORY},
                                        {.function = "clFinish"},
                                        {.function = "clWaitForEvents"},
                                        {.effect = Effect::fail_later, .function = "clEnqueue"},
                                        {.effect = Effect::lose_device, .function = "clCreate"},
                                        {.effect = Effect::lose_device, .function = "clEnqueue"}};

enum class Start { cold, checked };

// The answer is right, it is counted once, and a call that left the device is not passed over in silence.
void sweep_on_host_memory(Problem problem, Start start, const std::vector<Rule>& kinds) {
  for_every_n(kinds, [&](const Rule& rule) {
    const OpenedPlugin plugin = open_tuned();
    const Index earlier = start == Start::checked && problem.is_solved_by(plugin) ? 1 : 0;
    bool struck = false;
    {
      const fault::Injection injection({rule});
      EXPECT_TRUE(problem.is_solved_by(plugin));
      struck = injection.strikes() > 0;
    }
    const Outcome outcome(plugin);
    EXPECT_EQ(outcome.on_opencl + outcome.on_cpu, earlier + 1);
    EXPECT_EQ(outcome.on_cpu,
              std::ranges::count_if(outcome.steps, [](auto& step) { return step.ends_with("reference"); }));
    EXPECT_EQ(plugin.warnings().size(), outcome.steps.size());
    if (struck && rule.effect == Effect::lose_device) {
      EXPECT_EQ(outcome.on_cpu, 1);
    } else {
      // A failure that passes costs at most this one call the device.
      EXPECT_TRUE(problem.is_solved_by(plugin));
      EXPECT_EQ(Outcome(plugin).on_opencl, outcome.on_opencl + 1);
    }
    return struck;
  });
}

// Whatever the status and the event say of the output is true.
void sweep_on_callers_buffers(Problem problem, ballast_options options = {}) {
  for_every_n(driver_failures, [&](const Rule& rule) {
    const OpenedPlugin plugin = open_tuned(options);
    Status status = Status::done;
    void* done = nullptr;
    const auto run = [&](Call call, void** event) {
      const ballast_queue queue{.size = sizeof(queue), .queue = callers_queue().get(), .done_event = event};
      call.queue = &queue;
      status = plugin.run(call);
    };
    problem.run_on_buffers([&](const Call& call) { run(call, nullptr); });
    bool struck = false;
    problem.run_on_buffers([&](const Call& call) {
      const fault::Injection injection({rule});
      run(call, &done);
      struck = injection.strikes() > 0;
    });
    const opencl::compute::event event(static_cast<cl_event>(done), false);
    if (status == Status::done && event.status() == CL_COMPLETE) {
      EXPECT_TRUE(problem.is_right());
    } else if (status == Status::failed || status == Status::refused) {
      EXPECT_TRUE(problem.is_untouched()) << plugin.last_error();
    } else {
      EXPECT_TRUE(struck);
      EXPECT_EQ(status, rule.effect == Effect::fail_later && done != nullptr ? Status::done : Status::output_lost);
    }
    return struck;
  });
}

// Two launches, of which the first already changes the output.
Problem product_in_two_halves(Problem::Data data) {
  Call form = subject_of(Family::gemm).form(Type::float64);
  form.operation = Operation::mul2;
  form.c.structure = Structure::symmetric;
  return {form, {.m = 19, .k = 5}, data};
}

class NthCall : public testing::TestWithParam<Family> {};

TEST_P(NthCall, OfACallOnHostMemory) {
  sweep_on_host_memory(subject_of(GetParam()).problem(), Start::checked, driver_failures);
}

TEST_P(NthCall, OfACallOnTheCallersBuffers) { sweep_on_callers_buffers(subject_of(GetParam()).problem()); }

INSTANTIATE_TEST_SUITE_P(, NthCall, testing::ValuesIn(tuning::all_families), family_name);

TEST(NthCallOfMany, ACallThatFailsHalfwayNeverScalesTwice) {
  sweep_on_host_memory(product_in_two_halves(Problem::Data::integers), Start::checked, driver_failures);
  sweep_on_host_memory(blocked_solve(), Start::checked, driver_failures);
}

TEST(NthCallOfMany, TheStatusSaysWhenTheCallersBufferIsLost) {
  sweep_on_callers_buffers(product_in_two_halves(Problem::Data::integers));
  sweep_on_callers_buffers(blocked_solve());
}

// Such a call can start again after its first launch, but if nothing then finishes it, its output is not untouched.
TEST(NthCallOfMany, AHalfWrittenOutputIsNeverCalledUntouched) {
  sweep_on_callers_buffers(product_in_two_halves(Problem::Data::integers_with_zero_beta));
  sweep_on_callers_buffers(product_in_two_halves(Problem::Data::integers_with_zero_beta),
                           {.strict = BALLAST_SWITCH_ON});
}

TEST(NthCallOfTheFirst, FromOpeningTheDeviceThroughTheSelfCheck) {
  sweep_on_host_memory(subject_of(Family::pack).problem(), Start::cold, driver_failures);
}

class LongNthCall : public NthCall {};

TEST_P(LongNthCall, FromOpeningTheDeviceThroughTheSelfCheck) {
  sweep_on_host_memory(subject_of(GetParam()).problem(), Start::cold, driver_failures);
}

TEST_P(LongNthCall, OfSettingAnArgument) {
  sweep_on_host_memory(subject_of(GetParam()).problem(), Start::checked, {{.function = "clSetKernelArg"}});
}

INSTANTIATE_TEST_SUITE_P(, LongNthCall, testing::ValuesIn(tuning::all_families), family_name);

}  // namespace
}  // namespace ballast::test
