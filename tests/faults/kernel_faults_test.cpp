// Kernels that do not build, do not run or compute wrongly, in every family.
#include <gmock/gmock.h>

#include "backends/opencl/families/common/sample_views.hpp"
#include "tests/faults/rig/outcome.hpp"
#include "tests/faults/rig/subjects.hpp"

namespace ballast::test {
namespace {

using fault::Effect;
using testing::Contains;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

struct KernelFailure {
  const char* name;
  Effect effect;
  const char* verdict;
};

constexpr std::array kernel_failures{KernelFailure{"build fails", Effect::fail_build, "failed to build"},
                                     KernelFailure{"launch is refused", Effect::error, "failed to run"},
                                     KernelFailure{"launch fails later", Effect::fail_later, "failed to run"},
                                     KernelFailure{"launch does nothing", Effect::do_nothing, "wrong"},
                                     KernelFailure{"wrong values", Effect::wrong_values, "wrong"},
                                     KernelFailure{"wrong at the edge", Effect::wrong_last_value, "wrong"},
                                     KernelFailure{"lost precision", Effect::lose_precision, "wrong"},
                                     KernelFailure{"write past the output", Effect::write_past_output, "wrong"}};

class KernelFaults : public testing::TestWithParam<Family> {
 protected:
  const Subject& subject = subject_of(GetParam());
  const std::string in_double = subject.name() + " d";
};

TEST_P(KernelFaults, AHealthyDeviceRunsTheTunedKernelAndSaysNothing) {
  const fault::Injection injection({});
  const OpenedPlugin plugin = open_tuned();
  EXPECT_TRUE(subject.problem().is_solved_by(plugin));
  const Outcome outcome(plugin);
  EXPECT_EQ(outcome.on_opencl, 1);
  EXPECT_THAT(outcome.sources, ElementsAre(in_double + ": tuned"));
  EXPECT_THAT(outcome.steps, IsEmpty());
  EXPECT_THAT(plugin.warnings(), IsEmpty());
  EXPECT_TRUE(subject.is_tuned(injection.records().back()));
}

TEST_P(KernelFaults, OnTheTunedRungTheDefaultsAnswer) {
  for (const KernelFailure& failure : kernel_failures) {
    SCOPED_TRACE(failure.name);
    const fault::Injection injection({subject.on_tuned(failure.effect)});
    const OpenedPlugin plugin = open_tuned();
    EXPECT_TRUE(subject.problem().is_solved_by(plugin));
    EXPECT_TRUE(subject.problem().is_solved_by(plugin));
    EXPECT_GT(injection.strikes(), 0);
    const Outcome outcome(plugin);
    EXPECT_EQ(outcome.on_opencl, 2);
    EXPECT_THAT(outcome.sources, ElementsAre(in_double + ": vendor-default"));
    EXPECT_THAT(outcome.steps, ElementsAre(in_double + ": tuned -> vendor-default"));
    EXPECT_THAT(outcome.reasons, ElementsAre(StartsWith(failure.verdict)));
    EXPECT_THAT(plugin.warnings(), ElementsAre(HasSubstr(failure.verdict)));
  }
}

TEST_P(KernelFaults, OnEveryRungTheReferenceAnswers) {
  for (const KernelFailure& failure : kernel_failures) {
    SCOPED_TRACE(failure.name);
    const fault::Injection injection({subject.on_every_rung(failure.effect)});
    const OpenedPlugin plugin = open_tuned();
    EXPECT_TRUE(subject.problem().is_solved_by(plugin));
    const Outcome outcome(plugin);
    EXPECT_EQ(outcome.on_opencl, 0);
    EXPECT_EQ(outcome.on_cpu, 1);
    EXPECT_THAT(outcome.sources, IsEmpty());
    EXPECT_TRUE(outcome.descends(in_double, "tuned", "reference"));
    EXPECT_THAT(outcome.reasons, Each(StartsWith(failure.verdict)));
    EXPECT_EQ(plugin.warnings().size(), outcome.steps.size());
  }
}

// As on a device that claims cl_khr_fp64 and computes in float.
TEST_P(KernelFaults, FalseDoublePrecisionLeavesSinglePrecisionOnTheDevice) {
  const fault::Injection injection({{.effect = Effect::lose_precision, .defines = {"REAL_BITS=64"}}});
  const OpenedPlugin plugin = open_tuned();
  EXPECT_TRUE(Problem(subject.form(Type::float64), subject.shape, Problem::Data::full_mantissas).is_solved_by(plugin));
  EXPECT_TRUE(subject.problem(Type::float32).is_solved_by(plugin));
  const Outcome outcome(plugin);
  EXPECT_EQ(outcome.on_opencl, 1);
  EXPECT_EQ(outcome.on_cpu, 1);
  EXPECT_THAT(outcome.sources, ElementsAre(subject.name() + " s: tuned"));
  EXPECT_TRUE(outcome.descends(in_double, "tuned", "reference"));
}

TEST_P(KernelFaults, OneBadFamilyLeavesTheOthersOnTheDevice) {
  const fault::Injection injection({subject.on_every_rung(Effect::wrong_values)});
  const OpenedPlugin plugin = open_tuned();
  for (const Family family : tuning::all_families) EXPECT_TRUE(subject_of(family).problem().is_solved_by(plugin));
  const Outcome outcome(plugin);
  EXPECT_EQ(outcome.on_opencl, std::ssize(tuning::all_families) - 1);
  EXPECT_TRUE(outcome.descends(in_double, "tuned", "reference"));
}

INSTANTIATE_TEST_SUITE_P(, KernelFaults, testing::ValuesIn(tuning::all_families), family_name);

// A call that takes another path than the subject's own, and what tells that path's kernel apart.
struct OtherPath {
  Family family;
  opencl::CheckShape shape;
  std::string kernel;
  std::string define{};
  void (*reshape)(Call&) = [](Call&) {};
};

void PrintTo(const OtherPath& path, std::ostream* stream) { *stream << name_of(path.family); }

class PathFaults : public testing::TestWithParam<OtherPath> {};

TEST_P(PathFaults, AFaultOnOnePathIsFoundBeforeThatPathIsUsed) {
  const OtherPath& path = GetParam();
  const Subject& subject = subject_of(path.family);
  fault::Rule rule{.effect = Effect::wrong_last_value, .defines = subject.tuned_defines, .kernel = path.kernel};
  if (!path.define.empty()) rule.defines.push_back(path.define);
  const fault::Injection injection({rule});
  const OpenedPlugin plugin = open_tuned();
  EXPECT_TRUE(subject.problem().is_solved_by(plugin));
  EXPECT_THAT(plugin.warnings(), IsEmpty());

  Call form = subject.form(Type::float64);
  path.reshape(form);
  EXPECT_TRUE(Problem(form, path.shape).is_solved_by(plugin));
  const Outcome outcome(plugin);
  EXPECT_EQ(outcome.on_opencl, 2);
  EXPECT_THAT(outcome.steps, ElementsAre(subject.name() + " d: tuned -> vendor-default"));
  EXPECT_THAT(outcome.sources, Contains(subject.name() + " d: vendor-default"));
}

// Every rung shares this kernel's program, so the fault strikes once.
TEST(SlicedPathFault, IsFoundBeforeThatPathIsUsed) {
  const Subject& subject = subject_of(Family::gemm);
  const fault::Injection injection({{.effect = Effect::wrong_last_value, .kernel = "gemm_add_slices", .count = 1}});
  const OpenedPlugin plugin = open_tuned();
  EXPECT_TRUE(subject.problem().is_solved_by(plugin));
  EXPECT_EQ(injection.strikes(), 0);
  EXPECT_TRUE(Problem(subject.form(Type::float64), {9, 7, 9001}).is_solved_by(plugin));
  const Outcome outcome(plugin);
  EXPECT_EQ(outcome.on_opencl, 2);
  EXPECT_THAT(outcome.steps, ElementsAre("gemm d: tuned -> vendor-default"));
}

void with_one_column(Call& call) { call.c = opencl::sample::vector(call.type()); }
void with_a_triangle(Call& call) {
  call = {Operation::mul, opencl::sample::lower(call.type(), Structure::triangular), call.c, call.c};
}

INSTANTIATE_TEST_SUITE_P(
    , PathFaults,
    testing::Values(OtherPath{Family::gemm, {.m = 32, .n = 24, .k = 16, .aligned = true}, "gemm", "ALIGNED=1"},

                    OtherPath{Family::map, {.m = 70'001}, "map_tiles", "WIDTH=2"},
                    OtherPath{Family::pack, {19, 5}, "general_product", "", with_a_triangle}),
    testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(Long, PathFaults,
                         testing::Values(OtherPath{Family::reduce, {.m = 70'001}, "reduce", "WIDTH=2"},
                                         OtherPath{Family::matrix_vector, {.m = 301, .k = 303}, "dense_product"},
                                         OtherPath{Family::rank_update, {301, 303}, "outer_product", "WIDTH=2"},
                                         OtherPath{
                                             Family::block_solve, {.m = 13}, "solve_column", "", with_one_column}),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace ballast::test
