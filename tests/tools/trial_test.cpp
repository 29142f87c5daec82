#include <gmock/gmock.h>

#include <cmath>

#include "backends/reference/reference.hpp"
#include "tests/support/files.hpp"
#include "tests/support/process.hpp"
#include "tools/bench/peers/peers.hpp"
#include "tools/bench/problem_words.hpp"
#include "tools/trial/measure.hpp"

namespace ballast::tools {
namespace {

Trial trial_of(const Problem& problem) {
  return Trial([&](Memory memory, const Buffers& buffers) { return problem.call(memory, buffers); });
}

// The peers' argument lists go through libblas.so.3, whose own tests hold it to Netlib's.
TEST(Trial, TellsRightFromNothingDoneForEveryRoutine) {
  const test::ScopedVariables backend(test::Variables{{"BALLAST_BACKEND", "reference"}});
  HostSpace space;
  const auto fortran = make_fortran_blas({test::built("lib/ballast/blas/libblas.so.3")}, space);
  for (const bool other_way : {false, true}) {
    const std::vector<Type> types{other_way ? Type::float32 : Type::float64,
                                  other_way ? Type::complex128 : Type::complex64,
                                  other_way ? Type::float16 : Type::bfloat16};
    for (Problem problem : expand({{"all"}, {"11"}, {"all"}, types, other_way, other_way})) {
      SCOPED_TRACE(problem.name() + " " + problem.flags());
      problem.n = 7;
      problem.k = 3;
      const Trial trial = trial_of(problem);
      trial.load(space);
      EXPECT_FALSE(trial.judge(space).right);
      reference::run(problem.call(Memory::host, space.buffers()));
      EXPECT_TRUE(trial.judge(space).right);
      if (!problem.routine->in_blas || is_half(problem.type)) continue;
      trial.reset(space);
      fortran->bind(problem)();
      EXPECT_TRUE(trial.judge(space, fortran->first_index()).right);
    }
  }
}

TEST(Trial, KnowsOperandsLongerThanItsPattern) {
  HostSpace space;
  for (const Problem& problem : expand({{"ddot", "dnrm2", "scasum", "idamax", "saxpy"}, {"400000"}})) {
    const Trial trial = trial_of(problem);
    trial.load(space);
    reference::run(problem.call(Memory::host, space.buffers()));
    EXPECT_TRUE(trial.judge(space).right) << problem.name();
  }
}

TEST(Trial, FollowsTheItemsOfABatch) {
  HostSpace space;
  for (const bool listed : {false, true}) {
    const Problem problem =
        expand({.routines = {"dgemm"}, .sizes = {"3"}, .beta = 0.5, .batch_count = 5, .listed = listed}).front();
    const Trial trial = trial_of(problem);
    for (const Index items : {4, 5}) {
      trial.load(space);
      Call call = problem.call(Memory::host, space.buffers());
      call.batch_count = items;
      reference::run(call);
      EXPECT_EQ(trial.judge(space).right, items == 5);
    }
  }
}

TEST(Trial, CatchesTf32AndOneWrongCorner) {
  HostSpace space;
  const Problem problem = expand({{"sgemm"}, {"40x30x4096"}}).front();
  const Trial trial = trial_of(problem);
  trial.load(space);
  const Call call = problem.call(Memory::host, space.buffers());
  reference::run(call);
  const Verdict verdict = trial.judge(space);
  EXPECT_TRUE(verdict.right);
  EXPECT_THAT(verdict.error, testing::AllOf(testing::Gt(0), testing::Lt(1e-5)));
  static_cast<float*>(call.c.data)[40 * 30 - 1] = NAN;
  EXPECT_FALSE(trial.judge(space).right);

  for (std::uint32_t& bits : std::span(static_cast<std::uint32_t*>(call.a.data), 40 * 4096))
    bits = (bits + 0x1000) & ~0x1FFFU;
  reference::run(call);
  EXPECT_FALSE(trial.judge(space).right);
}

TEST(Trial, AllowsASecondRoundingOfHalvesOnlyOnRequest) {
  HostSpace space;
  const Problem problem = expand({.routines = {"hgemm"}, .sizes = {"16"}, .beta = 1}).front();
  const Trial trial = trial_of(problem);
  trial.load(space);
  const Call call = problem.call(Memory::host, space.buffers());
  std::vector<std::uint16_t> rounded(256);
  Call product = call;
  product.c.data = rounded.data();
  product.beta = 0;
  reference::run(product);
  reference::run({.operation = Operation::axpy, .a = product.c, .c = call.c, .alpha = 1, .beta = 1});
  EXPECT_FALSE(trial.judge(space).right);
  EXPECT_TRUE(trial.judge(space, 0, Rounding::twice).right);
}

TEST(Measure, GivesNoTimeToARunnerThatGoesWrongLater) {
  HostSpace space;
  const Problem problem = expand({{"dgemm"}, {"8"}}).front();
  const auto runner = [&](int right_calls) {
    return Runner{&space, [&, left = std::make_shared<int>(right_calls)]() -> std::function<void()> {
                    return [&, left] {
                      if ((*left)-- > 0) reference::run(problem.call(Memory::host, space.buffers()));
                    };
                  }};
  };
  const auto timings = measure(trial_of(problem), std::array{runner(INT32_MAX), runner(2)}, {.seconds = 0});
  EXPECT_EQ(timings[0].outcome, Timing::Outcome::right);
  EXPECT_GT(timings[0].seconds, 0);
  EXPECT_EQ(timings[1].outcome, Timing::Outcome::wrong);
  EXPECT_EQ(timings[1].seconds, 0);
}

TEST(Measure, RatesLevel3InOperationsAndTheRestInBytes) {
  const auto rate = [](const char* name, const char* size) {
    return rate_of(expand({{name}, {size}}).front().call(Memory::host, {}), 1e-9);
  };
  EXPECT_DOUBLE_EQ(rate("dgemm", "10x20x30").value, 2 * 6000);
  EXPECT_DOUBLE_EQ(rate("zgemm", "10").value, 8 * 1000);
  EXPECT_DOUBLE_EQ(rate("dtrsm", "10").value, 10 * 11 * 10);
  EXPECT_DOUBLE_EQ(rate("daxpy", "100").value, 3 * 800);
  EXPECT_EQ(rate("dgemv", "100").unit, "GB/s");
}

}  // namespace
}  // namespace ballast::tools
