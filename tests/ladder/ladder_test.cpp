// The ladder as hosts see it: through the plugin alone, and through libballast.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/faults/rig/outcome.hpp"
#include "tests/faults/rig/subjects.hpp"
#include "tests/support/files.hpp"
#include "tests/support/process.hpp"

namespace ballast::test {
namespace {

using fault::Effect;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

const Subject& gemm_subject() { return subject_of(Family::gemm); }

// The compiled kernel itself subtracts its products.
fault::Rule miscompiled_tuned_gemm() {
  fault::Rule rule = gemm_subject().on_tuned(Effect::rewrite);
  rule.find = "return x * y + sum;";
  rule.replacement = "return sum - x * y;";
  return rule;
}

bool mentions_tuned_gemm(const std::vector<fault::Record>& records) {
  return std::ranges::any_of(records, [](const fault::Record& record) { return gemm_subject().is_tuned(record); });
}

const auto warning_of_the_step =
    AllOf(HasSubstr("gemm d"), HasSubstr("tuned.json"), HasSubstr("wrong"), HasSubstr("using vendor-default"));

class Ladder : public testing::TestWithParam<Host> {
 protected:
  static OpenedPlugin open(const ballast_options& options = {}) { return open_tuned(options, GetParam()); }

  Problem problem = gemm_subject().problem();
};

TEST_P(Ladder, AWrongTunedKernelGivesWayToTheDefaultsWithOneWarning) {
  const fault::Injection injection({miscompiled_tuned_gemm()});
  const OpenedPlugin plugin = open({.strict = BALLAST_SWITCH_ON});
  EXPECT_TRUE(problem.is_solved_by(plugin));
  EXPECT_TRUE(problem.is_solved_by(plugin));
  EXPECT_EQ(injection.strikes(), 1);
  const Outcome outcome(plugin);
  EXPECT_EQ(outcome.on_opencl, 2);
  EXPECT_THAT(outcome.sources, ElementsAre("gemm d: vendor-default"));
  EXPECT_THAT(outcome.steps, ElementsAre("gemm d: tuned -> vendor-default"));
  EXPECT_THAT(plugin.warnings(), ElementsAre(warning_of_the_step));

  // Another shape class shares the parameters, so it steps down too, but adds no warning.
  EXPECT_TRUE(Problem(gemm_subject().form(Type::float64), {1030, 9, 9}).is_solved_by(plugin));
  EXPECT_THAT(Outcome(plugin).sources, ElementsAre("gemm d: vendor-default", "gemm d: vendor-default"));
  EXPECT_EQ(plugin.warnings().size(), 1);
}

TEST_P(Ladder, APassIsNotCachedWithTheProgram) {
  EXPECT_TRUE(problem.is_solved_by(open()));
  const fault::Injection injection({gemm_subject().on_tuned(Effect::wrong_last_value)});
  const OpenedPlugin plugin = open();
  EXPECT_TRUE(problem.is_solved_by(plugin));
  EXPECT_TRUE(injection.records().at(0).from_binary);
  EXPECT_THAT(Outcome(plugin).steps, ElementsAre("gemm d: tuned -> vendor-default"));
}

TEST_P(Ladder, WithEveryRungBrokenTheReferenceAnswers) {
  const fault::Injection injection({gemm_subject().on_every_rung(Effect::wrong_values)});
  const OpenedPlugin plugin = open();
  EXPECT_TRUE(problem.is_solved_by(plugin));
  EXPECT_TRUE(problem.is_solved_by(plugin));
  const Outcome outcome(plugin);
  EXPECT_EQ(outcome.on_opencl, 0);
  EXPECT_EQ(plugin.calls_on("reference"), 2);
  EXPECT_TRUE(outcome.descends("gemm d", "tuned", "reference"));
  EXPECT_EQ(outcome.steps.back(), "gemm d: portable -> reference");
  EXPECT_EQ(plugin.warnings().size(), outcome.steps.size());
}

TEST_P(Ladder, WithEveryRungBrokenStrictModeRefusesAndTouchesNothing) {
  const fault::Injection injection({gemm_subject().on_every_rung(Effect::wrong_values)});
  const OpenedPlugin plugin = open({.strict = BALLAST_SWITCH_ON});
  EXPECT_EQ(problem.run(plugin), Status::refused);
  EXPECT_THAT(plugin.last_error(), HasSubstr("strict"));
  EXPECT_TRUE(problem.is_untouched());
  EXPECT_EQ(Outcome(plugin).on_cpu, 0);
}

TEST_P(Ladder, WithEveryRungBrokenTheReferenceAnswersInTheCallersBuffers) {
  const fault::Injection injection({gemm_subject().on_every_rung(Effect::wrong_values)});
  const OpenedPlugin plugin = open();
  problem.run_on_buffers([&](Call call) {
    const ballast_queue queue{.size = sizeof(queue), .queue = callers_queue().get()};
    call.queue = &queue;
    EXPECT_EQ(plugin.run(call), Status::done);
  });
  EXPECT_TRUE(problem.is_right());
  EXPECT_EQ(plugin.calls_on("reference"), 1);
}

TEST_P(Ladder, ForcedDefaultsNeverBuildTheTunedKernel) {
  for (const bool by_variable : {false, true}) {
    const ScopedVariables variables(Variables{{"BALLAST_FORCE_DEFAULTS", by_variable ? "1" : "0"}});
    const fault::Injection injection({});
    const OpenedPlugin plugin = open({.force_defaults = by_variable ? BALLAST_SWITCH_DEFAULT : BALLAST_SWITCH_ON});
    EXPECT_TRUE(problem.is_solved_by(plugin));
    EXPECT_THAT(injection.records(), Not(IsEmpty()));
    EXPECT_FALSE(mentions_tuned_gemm(injection.records()));
    EXPECT_THAT(Outcome(plugin).sources, ElementsAre("gemm d: vendor-default"));
    EXPECT_THAT(plugin.warnings(), IsEmpty());
  }
}

TEST_P(Ladder, ADamagedTuningFileIsNamedAndCostsNothingElse) {
  const std::string whole = read_file(tuned_file());
  const std::map<std::string, std::string> causes{{whole.substr(0, whole.size() / 2), "not JSON"},
                                                  {std::string(64, '\xff'), "not JSON"},
                                                  {R"({"format": 99, "entries": []})", "newer Ballast"}};
  const TemporaryFolder folder;
  const std::filesystem::path file = folder / "damaged.json";
  for (const auto& [text, cause] : causes) {
    write_file(file, text);
    const OpenedPlugin plugin = open({.tuning_db = file.c_str()});
    EXPECT_TRUE(problem.is_solved_by(plugin));
    EXPECT_EQ(plugin.calls_on("opencl"), 1);
    EXPECT_THAT(plugin.warnings(), ElementsAre(AllOf(HasSubstr(file.string()), HasSubstr(cause))));
  }
}

INSTANTIATE_TEST_SUITE_P(, Ladder, testing::Values(Host::plugin_alone, Host::libballast),
                         testing::PrintToStringParamName());

#ifdef DLOPEN_HOST
// The example that knows nothing but dlopen and plugin.h.
class DlopenHost : public testing::Test {
 protected:
  Outcome run(const std::vector<fault::Rule>& rules, std::vector<std::string> arguments = {}) {
    Variables variables = fault::preloading(rules, folder_ / "log");
    variables.insert({{"BALLAST_TUNING_DB", tuned_file()}, {"BALLAST_REPORT", folder_ / "report.json"}});
    arguments.insert(arguments.begin(), DLOPEN_HOST);
    const Finished host = run_program(arguments, variables);
    EXPECT_EQ(host.status, 0);
    EXPECT_THAT(host.out, HasSubstr("is exact"));
    std::istringstream lines(host.err);
    for (std::string line; std::getline(lines, line);) warnings.push_back(line);
    records = fault::read_records(folder_ / "log");
    return Outcome(nlohmann::json::parse(read_file(folder_ / "report.json")));
  }

  std::vector<std::string> warnings;
  std::vector<fault::Record> records;

 private:
  TemporaryFolder folder_;
};

TEST_F(DlopenHost, AWrongTunedKernelGivesWayToTheDefaultsWithOneWarning) {
  const Outcome outcome = run({miscompiled_tuned_gemm()});
  EXPECT_TRUE(mentions_tuned_gemm(records));
  EXPECT_EQ(outcome.on_opencl, 1);
  EXPECT_THAT(outcome.sources, ElementsAre("gemm d: vendor-default"));
  EXPECT_THAT(outcome.steps, ElementsAre("gemm d: tuned -> vendor-default"));
  EXPECT_THAT(warnings, ElementsAre(warning_of_the_step));
}

TEST_F(DlopenHost, WithEveryRungBrokenTheReferenceAnswers) {
  const Outcome outcome = run({gemm_subject().on_every_rung(Effect::wrong_values)});
  EXPECT_EQ(outcome.on_opencl, 0);
  EXPECT_EQ(outcome.on_cpu, 1);
  EXPECT_TRUE(outcome.descends("gemm d", "tuned", "reference"));
  EXPECT_EQ(warnings.size(), outcome.steps.size());
}

TEST_F(DlopenHost, ForcedDefaultsNeverBuildTheTunedKernel) {
  const Outcome outcome = run({miscompiled_tuned_gemm()}, {"--force-defaults"});
  EXPECT_THAT(records, Not(IsEmpty()));
  EXPECT_FALSE(mentions_tuned_gemm(records));
  EXPECT_EQ(outcome.on_opencl, 1);
  EXPECT_THAT(outcome.sources, ElementsAre("gemm d: vendor-default"));
  EXPECT_THAT(warnings, IsEmpty());
}
#endif

}  // namespace
}  // namespace ballast::test
