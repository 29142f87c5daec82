// A self-check that kills its process, and those that only seem to.
#include <gmock/gmock.h>
#include <sys/resource.h>

#include <csignal>
#include <future>
#include <nlohmann/json.hpp>
#include <thread>

#include "tests/faults/rig/outcome.hpp"
#include "tests/faults/rig/subjects.hpp"
#include "tests/support/files.hpp"
#include "tests/support/process.hpp"

namespace ballast::test {
namespace {

namespace fs = std::filesystem;
using fault::Effect;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

class Crashes : public testing::Test {
 protected:
  using Rules = std::vector<fault::Rule>;

  // The markers are this test's own, but it starts with the programs that others have built.
  void SetUp() override {
    const OpenedPlugin plugin = open_tuned();
    ASSERT_TRUE(map.problem().is_solved_by(plugin));
    std::error_code ignored;
    fs::create_directory(folder / "programs");
    fs::permissions(folder / "programs", fs::perms::owner_all);
    for (const auto& entry : fs::directory_iterator(built("tests/cache-home/ballast/programs")))
      fs::create_symlink(entry, folder / "programs" / entry.path().filename(), ignored);
  }

  Finished run_host(const Rules& rules, std::vector<std::string> actions = {"map"},
                    const std::vector<std::string>& launcher = {}) const {
    Variables variables = fault::preloading(rules, folder / "log");
    variables.insert({{"BALLAST_CACHE_DIR", folder.path()}, {"BALLAST_TUNING_DB", tuned_file()}});
    actions.insert(actions.begin(), {built("tests/bin/crash_host"), library});
    actions.insert(actions.begin(), launcher.begin(), launcher.end());
    return run_program(actions, variables);
  }

  Outcome survives(const Rules& rules, const std::vector<std::string>& actions = {"map"}) const {
    const Finished host = run_host(rules, actions);
    if (host.status != 0) throw std::runtime_error(fmt::format("the host ended with {}: {}", host.status, host.err));
    return Outcome(nlohmann::json::parse(host.out));
  }

  void expect_tuned(const Rules& rules = {}) const {
    const Outcome outcome = survives(rules);
    EXPECT_THAT(outcome.sources, ElementsAre("map d: tuned"));
    EXPECT_THAT(outcome.steps, IsEmpty());
  }

  void die_of(int signal) const {
    fault::Rule rule = map.on_tuned(Effect::raise);
    rule.signal = signal;
    ASSERT_EQ(run_host({rule}).status, 128 + signal);
    ASSERT_THAT(markers(), SizeIs(1));
  }

  [[nodiscard]] std::vector<fs::path> markers() const {
    std::error_code absent;
    return {fs::directory_iterator(folder / "checks", absent), fs::directory_iterator()};
  }

  void age_markers() const {
    for (const fs::path& file : markers())
      fs::last_write_time(file, fs::last_write_time(file) - std::chrono::hours(25));
  }

  const TemporaryFolder folder;
  fs::path library = library_of(Host::plugin_alone);
  const Subject& map = subject_of(Family::map);
  const Rules crash{map.on_tuned(Effect::raise)};
};

class CrashesByFamily : public Crashes, public testing::WithParamInterface<Family> {};

TEST_P(CrashesByFamily, TheNextProcessStepsDown) {
  const Subject& subject = subject_of(GetParam());
  library = library_of(Host::libballast);
  ASSERT_EQ(run_host({subject.on_tuned(Effect::raise)}, {subject.name()}).status, 128 + SIGSEGV);
  const Outcome outcome = survives({subject.on_tuned(Effect::raise)}, {subject.name()});
  EXPECT_EQ(outcome.on_opencl, 1);
  EXPECT_THAT(outcome.steps, ElementsAre(subject.name() + " d: tuned -> vendor-default"));
  EXPECT_THAT(outcome.reasons, ElementsAre(HasSubstr("crashes its process (signal 11")));
}

INSTANTIATE_TEST_SUITE_P(, CrashesByFamily, testing::ValuesIn(tuning::all_families), family_name);

TEST_F(Crashes, InASolverMakeTheNextProcessStepDown) {
  const Rules in_leaf{{.effect = Effect::raise, .defines = {"LEAF=32"}, .kernel = "factor_strip"}};
  ASSERT_EQ(run_host(in_leaf, {"cholesky"}).status, 128 + SIGSEGV);
  const Outcome outcome = survives(in_leaf, {"cholesky"});
  EXPECT_EQ(outcome.on_opencl, 1);
  EXPECT_THAT(outcome.steps, ElementsAre("cholesky d: vendor-default -> portable"));
  EXPECT_THAT(outcome.reasons, ElementsAre(HasSubstr("crashes its process (signal 11")));
}

TEST_F(Crashes, InTheCompilerOfEveryRungAndFamilyCostOneProcess) {
  const Rules every_build{{.effect = Effect::raise, .function = "clBuildProgram", .signal = SIGABRT}};
  ASSERT_EQ(run_host(every_build, {"map", "gemm"}).status, 128 + SIGABRT);
  const Outcome outcome = survives(every_build, {"map", "gemm"});
  EXPECT_EQ(outcome.on_cpu, 2);
  EXPECT_THAT(outcome.reasons, Each(HasSubstr("crashes its process")));
}

TEST_F(Crashes, AreRememberedUntilTheCheckCommandTriesAfresh) {
  die_of(SIGSEGV);
  survives(crash);
  fs::remove(folder / "log");
  EXPECT_THAT(survives({}).reasons, ElementsAre(HasSubstr("`ballast check` tries again")));
  for (const fault::Record& record : fault::read_records(folder / "log")) EXPECT_FALSE(map.is_tuned(record));

  EXPECT_THAT(survives({}, {"check"}).steps, IsEmpty());
  EXPECT_THAT(markers(), IsEmpty());
  expect_tuned();
}

TEST_F(Crashes, ThatAreStillThereDoNotKillTheCheckCommand) {
  die_of(SIGSEGV);
  survives(crash);
  EXPECT_THAT(survives(crash, {"check"}).steps, ElementsAre("map d: tuned -> vendor-default"));
}

TEST_F(Crashes, UnderTighterLimitsProveNothingForOtherProcesses) {
  rlimit usual{};
  getrlimit(RLIMIT_NOFILE, &usual);
  const rlimit tight{200, usual.rlim_max};
  ASSERT_EQ(setrlimit(RLIMIT_NOFILE, &tight), 0);
  die_of(SIGABRT);
  EXPECT_THAT(survives(crash).reasons, ElementsAre(HasSubstr("crashes its process")));
  setrlimit(RLIMIT_NOFILE, &usual);
  expect_tuned();
  EXPECT_THAT(markers(), IsEmpty());
}

TEST_F(Crashes, AreTriedAgainAfterADay) {
  die_of(SIGSEGV);
  survives(crash);
  age_markers();
  expect_tuned();
}

TEST_F(Crashes, AreSettledInAHostThatIgnoresItsChildren) {
  die_of(SIGSEGV);
  EXPECT_THAT(survives(crash, {"ignore-children", "map"}).reasons, ElementsAre(HasSubstr("crashes its process")));
}

// The solve hands its updates to gemm, and must not take the blame for them.
TEST_F(Crashes, AreBlamedOnTheFamilyWhoseKernelCrashed) {
  const Rules gemm_crashes{subject_of(Family::gemm).on_tuned(Effect::raise)};
  ASSERT_EQ(run_host(gemm_crashes, {"blocked-solve"}).status, 128 + SIGSEGV);
  EXPECT_THAT(survives(gemm_crashes, {"blocked-solve"}).steps, Each("gemm d: tuned -> vendor-default"));
}

TEST_F(Crashes, AnInterruptDemotesNothing) {
  for (const int signal : {SIGINT, SIGKILL}) {
    die_of(signal);
    expect_tuned();
    EXPECT_THAT(markers(), IsEmpty());
  }
}

TEST_F(Crashes, AConcurrentCheckDemotesNothing) {
  fault::Rule pause = map.on_tuned(Effect::hang);
  pause.until = folder / "go";
  auto first = std::async(std::launch::async, [&] { expect_tuned({pause}); });
  while (markers().empty() && first.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready) continue;
  EXPECT_NO_THROW(expect_tuned());
  EXPECT_THAT(markers(), SizeIs(1));
  write_file(pause.until, "");
  first.get();
  EXPECT_THAT(markers(), IsEmpty());
}

TEST_F(Crashes, ADamagedMarkerIsDropped) {
  die_of(SIGKILL);
  fs::resize_file(markers().at(0), 40);
  expect_tuned();
  EXPECT_THAT(markers(), IsEmpty());
}

TEST_F(Crashes, WithoutTheHelperProgramAnUnfinishedCheckCountsAsFailedForADay) {
  fs::copy_file(library, folder / "plugin.so");
  library = folder / "plugin.so";
  die_of(SIGSEGV);
  EXPECT_THAT(survives(crash).reasons, ElementsAre(HasSubstr("ballast-self-check does not start")));
  age_markers();
  expect_tuned();
}

class LongCrashes : public Crashes {};

TEST_F(LongCrashes, ACheckThatNeverEndsCostsTheHostItsTimeLimitOnce) {
  const Rules hang{map.on_tuned(Effect::hang)};
  const Outcome first = survives(hang, {"map", "gemm"});
  EXPECT_EQ(first.on_cpu, 2);
  EXPECT_THAT(first.reasons, testing::Contains(HasSubstr("hangs for over 120 s")));

  const Outcome next = survives(hang, {"map", "gemm"});
  EXPECT_EQ(next.on_opencl, 2);
  EXPECT_THAT(next.steps, ElementsAre("map d: tuned -> vendor-default"));
}

TEST_F(LongCrashes, ACompilerThatNeverEndsDoesNotHangTheHost) {
  EXPECT_EQ(survives({{.effect = Effect::hang, .function = "clBuildProgram"}}, {"cholesky"}).on_cpu, 1);
}

TEST_F(LongCrashes, NorDoesOneThatHoldsTheDriversLocks) {
  // PoCL reads the first file while it builds a program, and the second while it links a kernel.
  for (const char* file : {"/_kernel.h", "/os-release"}) {
    const TemporaryFolder cold;
    const Finished host = run_program({"timeout", "300", built("tests/bin/crash_host"), library, "map"},
                                      {{"LD_PRELOAD", built("tests/lib/libstalled_compiler.so")},
                                       {"TESTS_STALL_AT", file},
                                       {"POCL_CACHE_DIR", cold / "pocl"},
                                       {"BALLAST_CACHE_DIR", cold / "ballast"}});
    ASSERT_EQ(host.status, 0) << file << '\n' << host.err;
    EXPECT_THAT(Outcome(nlohmann::json::parse(host.out)).reasons, testing::Contains(HasSubstr("hangs"))) << file;
  }
}

TEST_F(LongCrashes, AProcessThatIsSuspendedInACheckHasNotHung) {
  fault::Rule rule = map.on_tuned(Effect::raise);
  rule.signal = SIGSTOP;
  const Finished host =
      run_host({rule}, {"map"},
               {"sh", "-c", R"("$@" & sleep 135; while kill -CONT $! 2>&-; do sleep 0.1; done; wait $!)", "sh"});
  ASSERT_EQ(host.status, 0) << host.err;
  EXPECT_THAT(Outcome(nlohmann::json::parse(host.out)).sources, ElementsAre("map d: tuned"));
}

TEST_F(LongCrashes, ACheckThatHungAndWasKilledDoesNotHangTheNextProcess) {
  die_of(SIGKILL);
  EXPECT_THAT(survives({map.on_tuned(Effect::hang)}).reasons, ElementsAre(HasSubstr("hangs")));
}

}  // namespace
}  // namespace ballast::test
