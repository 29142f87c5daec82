// The five failures of other OpenCL BLAS libraries that Ballast exists to end. Each test brings the fault back.
#include <gmock/gmock.h>

#include "backends/opencl/model/call_json.hpp"
#include "tests/faults/rig/outcome.hpp"
#include "tests/faults/rig/subjects.hpp"

namespace ballast::test {
namespace {

using fault::Effect;
using testing::AllOf;
using testing::Contains;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

fault::Rule tuned_with(const Subject& subject, std::string find, std::string replacement) {
  fault::Rule rule = subject.on_tuned(Effect::rewrite);
  rule.find = std::move(find);
  rule.replacement = std::move(replacement);
  return rule;
}

// The definitions of the program that a healthy device uses for this problem.
std::vector<std::string> defines_used_by(Problem problem, const ballast_options& options) {
  const fault::Injection injection({});
  EXPECT_TRUE(problem.is_solved_by(open_tuned(options)));
  std::vector<std::string> defines;
  std::istringstream words(injection.records().back().options);
  for (std::string word; words >> word;) {
    if (word.starts_with("-D")) defines.push_back(word.substr(2));
  }
  return defines;
}

// CLBlast made one card's tuned parameters the default for its family, where they gave a wrong DGEMM.
TEST(FoundingFailures, DgemmDefaultsThatAreWrongOnThisCard) {
  const Subject& gemm = subject_of(Family::gemm);
  const ballast_options defaults{.force_defaults = BALLAST_SWITCH_ON};
  const fault::Injection injection(
      {{.effect = Effect::wrong_values, .defines = defines_used_by(gemm.problem(), defaults)}});
  const OpenedPlugin plugin = open_tuned(defaults);
  EXPECT_TRUE(gemm.problem().is_solved_by(plugin));
  const Outcome outcome(plugin);
  EXPECT_EQ(outcome.on_opencl, 1);
  EXPECT_THAT(outcome.steps, AllOf(testing::Not(IsEmpty()), Each(StartsWith("gemm d: vendor-default -> "))));
  EXPECT_THAT(outcome.reasons, Each(StartsWith("wrong")));
}

// CLBlast mixed up two unequal tile sizes, but only on its path for large matrices.
TEST(FoundingFailures, SgemmRightAt1151AndWrongAt1152) {
  const Subject& gemm = subject_of(Family::gemm);
  fault::Rule mixed_up = tuned_with(gemm, "position.x * grid.tile_m", "position.x * grid.tile_n");
  mixed_up.defines.emplace_back("ALIGNED=1");
  const fault::Injection injection({mixed_up});
  // On the device's own buffers, where nothing cuts the call into tiles of other sizes.
  const auto solves_order = [&](const OpenedPlugin& plugin, Index order) {
    Problem problem(gemm.form(Type::float32), {.m = order, .n = order, .k = 8, .aligned = true});
    const ballast_queue queue{.size = sizeof(queue), .queue = callers_queue().get()};
    problem.run_on_buffers([&](Call call) {
      call.queue = &queue;
      EXPECT_EQ(plugin.run(call), Status::done);
    });
    return problem.is_right();
  };
  const OpenedPlugin plugin = open_tuned();
  EXPECT_TRUE(solves_order(plugin, 1151));
  EXPECT_THAT(Outcome(plugin).sources, ElementsAre("gemm s: tuned"));
  EXPECT_TRUE(solves_order(plugin, 1152));
  const Outcome outcome(plugin);
  EXPECT_EQ(outcome.on_opencl, 2);
  EXPECT_THAT(outcome.steps, ElementsAre("gemm s: tuned -> vendor-default"));
  EXPECT_THAT(outcome.reasons, ElementsAre(StartsWith("wrong")));

  // That user asked for a way to run without tuned parameters.
  const OpenedPlugin untuned = open_tuned({.force_defaults = BALLAST_SWITCH_ON, .strict = BALLAST_SWITCH_ON});
  EXPECT_TRUE(solves_order(untuned, 1152));
  EXPECT_THAT(untuned.warnings(), IsEmpty());
}

// clBLAS ignored the error of a TRMM kernel that did not compile, and crashed. Its ZGEMM there had seven right digits.
TEST(FoundingFailures, TrmmThatDoesNotCompileAndZgemmWithSevenDigits) {
  const Subject &solve = subject_of(Family::block_solve), &gemm = subject_of(Family::gemm);
  const fault::Injection injection({tuned_with(solve, "KERNEL void triangular_block",
                                               "void discard(const int* x) { *x = 0; } KERNEL void triangular_block"),
                                    gemm.on_tuned(Effect::lose_precision)});
  const OpenedPlugin plugin = open_tuned();
  Call trmm = solve.form(Type::float64);
  trmm.operation = Operation::trmul;
  EXPECT_TRUE(Problem(trmm, {3, 11}).is_solved_by(plugin));
  EXPECT_TRUE(Problem(gemm.form(Type::complex128), gemm.shape, Problem::Data::full_mantissas).is_solved_by(plugin));
  const Outcome outcome(plugin);
  EXPECT_EQ(outcome.on_opencl, 2);
  EXPECT_THAT(outcome.steps, ElementsAre("block_solve d: tuned -> vendor-default", "gemm z: tuned -> vendor-default"));
  const auto short_log = AllOf(StartsWith("failed to build"), HasSubstr("error"), testing::SizeIs(testing::Lt(400)));
  EXPECT_THAT(outcome.reasons, ElementsAre(short_log, HasSubstr("full mantissa")));
}

// CLBlast's transpose kernels had size constraints that nothing stated, and its tuner called them wrong.
TEST(FoundingFailures, TransposeThatNeedsWholeTiles) {
  const Subject& pack = subject_of(Family::pack);
  const auto transposes_odd_sizes = [&](const OpenedPlugin& plugin) {
    for (const opencl::CheckShape shape : {opencl::CheckShape{2, 16}, {3, 25}, {12, 92}})
      EXPECT_TRUE(Problem(pack.form(Type::float64), shape).is_solved_by(plugin));
    EXPECT_EQ(Outcome(plugin).on_opencl, 3);
    return Outcome(plugin).steps;
  };
  const auto verdict_on = [](const opencl::Parameters& parameters) {
    nlohmann::json request = parameters;
    request.update({{"request", "check_parameters"}, {"family", "pack"}, {"precision", "d"}});
    return open_tuned().control(request).at("verdict");
  };
  EXPECT_THAT(transposes_odd_sizes(open_tuned()), IsEmpty());
  EXPECT_EQ(verdict_on(pack.tuned.with({{"tile", 2}})), "not applicable");

  const fault::Injection injection({tuned_with(pack, "if (!holds(", "if (!plain || !holds(")});
  EXPECT_THAT(transposes_odd_sizes(open_tuned()), ElementsAre("pack d: tuned -> vendor-default"));
  EXPECT_EQ(verdict_on(pack.tuned), "wrong");
}

// clBLAS had doubles in its single-precision kernels.
TEST(FoundingFailures, SgemmOnADeviceWithoutDoublePrecision) {
  const Subject& gemm = subject_of(Family::gemm);
  const std::string first_line = "#define PASTE_EXPANDED", no_doubles = "#define double no_such_type\n";
  const fault::Injection injection(
      {tuned_with(gemm, first_line, no_doubles + "typedef double wide;\n" + first_line),
       {.effect = Effect::rewrite, .find = first_line, .replacement = no_doubles + first_line}},
      {.no_float64 = true});
  const OpenedPlugin plugin = open_tuned();
  EXPECT_TRUE(gemm.problem(Type::float32).is_solved_by(plugin));
  EXPECT_TRUE(gemm.problem(Type::float64).is_solved_by(plugin));
  const Outcome outcome(plugin);
  EXPECT_EQ(outcome.on_opencl, 1);
  // A default that sums floats in the double units may go too.
  EXPECT_THAT(outcome.steps,
              AllOf(Contains("gemm s: tuned -> vendor-default"), Contains("gemm d: opencl -> reference")));
  EXPECT_THAT(outcome.reasons.at(0), HasSubstr("no_such_type"));
}

}  // namespace
}  // namespace ballast::test
