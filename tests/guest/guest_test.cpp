// Ballast in someone else's process. The host programs make most of the demands; here the reports show where calls ran.
#include <gmock/gmock.h>
#include <malloc.h>

#include "core/os/host_process.hpp"
#include "tests/guest/visit.hpp"
#include "tests/support/skip.hpp"

namespace ballast::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

class Guest : public testing::TestWithParam<std::string> {
 protected:
  static Visit visit(const std::string& scenario, const Variables& variables = {}) {
    return Visit({.scenario = scenario, .door = GetParam(), .variables = variables});
  }
};

TEST_P(Guest, SixteenThreadsOnAColdCacheBuildEachProgramOnce) {
  const TemporaryFolder cache;
  const Visit threads = visit("threads", {{"BALLAST_CACHE_DIR", cache.path()}});
  ASSERT_TRUE(threads.ran_on_device(160));
  EXPECT_GE(threads.builds.size(), 2);
  EXPECT_EQ(std::ssize(threads.builds), std::distance(std::filesystem::directory_iterator(cache / "programs"), {}));
}

TEST_P(Guest, AChildForkedAfterUseComputesOnTheCpu) {
  const Visit forking = visit("fork");
  ASSERT_EQ(forking.finished.status, 0) << forking.finished.err;
  EXPECT_EQ(forking.device_calls, 3);
  EXPECT_EQ(forking.cpu_calls, 1);
  EXPECT_THAT(forking.warnings, ElementsAre(HasSubstr("forked")));
}

TEST_P(Guest, AChildForkedDuringAnotherThreadsCallDoesNotHang) {
  // In the child, all that the other thread held looks leaked.
  const Visit forking = visit("fork-during-calls", {{"LSAN_OPTIONS", "detect_leaks=0"}});
  ASSERT_EQ(forking.finished.status, 0) << forking.finished.err;
  EXPECT_EQ(forking.cpu_calls, 10);
}

TEST_P(Guest, AChildForkedDuringTheFirstCallDoesNotHang) {
  for (const std::string backend : {"opencl", "auto", "system"}) {
    if (GetParam() == "plugin" && backend != "opencl") continue;
    const Visit forking = visit("fork-during-first-call", {{"BALLAST_BACKEND", backend}});
    EXPECT_EQ(forking.finished.status, 0) << backend << '\n' << forking.finished.err;
    EXPECT_EQ(forking.device_calls, backend == "opencl" ? 1 : 0);
  }
}

TEST_P(Guest, AChildForkedUnderAnyOfOurLocksDoesNotHang) {
  const Visit forking({.scenario = "fork-under-each-lock", .door = GetParam(), .host = "forking_host"});
  ASSERT_EQ(forking.finished.status, 0) << forking.finished.err;
  EXPECT_GT(std::stoi(forking.finished.out), 20) << "the host saw too few locks";
  EXPECT_EQ(forking.device_calls, 1);
}

TEST_P(Guest, ExitHandlersAndDestructorsGetAnswersAndAreCounted) {
  const Visit ending = visit("ending");
  ASSERT_EQ(ending.finished.status, 0) << ending.finished.err;
  EXPECT_EQ(ending.device_calls, 4);
  EXPECT_EQ(ending.cpu_calls, 3);
  EXPECT_THAT(ending.warnings, Each(HasSubstr("the process is ending")));
}

TEST_P(Guest, TheFirstCallMayComeFromAnExitHandler) {
  const Visit ending = visit("start-while-ending");
  ASSERT_EQ(ending.finished.status, 0) << ending.finished.err;
  EXPECT_EQ(ending.device_calls + ending.cpu_calls, 2);
}

TEST_P(Guest, MayBeLoadedAndUnloadedRepeatedly) { EXPECT_TRUE(visit("reload").ran_on_device(12)); }

TEST_P(Guest, LeavesSignalsAsTheyWere) {
  const TemporaryFolder cache;
  EXPECT_TRUE(visit("signals", {{"BALLAST_CACHE_DIR", cache.path()}}).ran_on_device());
}

TEST_P(Guest, NeitherChangesNorFollowsTheFloatingPointMode) {
  EXPECT_TRUE(visit("floating-point", {{"BALLAST_VERIFY", "1"}}).ran_on_device());
}

INSTANTIATE_TEST_SUITE_P(Doors, Guest, testing::Values("plugin", "libballast", "libblas"),
                         [](const auto& test) { return test.param; });

// A limit that is read as 0 or 5 bytes would show, as would other numbers in a build.
void expect_locale_changes_nothing(Variables variables, const std::string& half) {
  const TemporaryFolder cache;
  variables.insert({{"BALLAST_CACHE_DIR", cache.path()}, {"BALLAST_DEVICE_MEMORY", "0.5G"}});
  const Visit foreign({.scenario = "locale", .door = "libblas", .variables = variables});
  EXPECT_TRUE(foreign.ran_on_device());
  EXPECT_THAT(foreign.finished.out, testing::StartsWith(half));
  const Visit plain({.variables = {{"BALLAST_CACHE_DIR", cache.path()}}});
  EXPECT_TRUE(plain.ran_on_device());
  EXPECT_THAT(plain.builds, testing::IsEmpty());
}

TEST(GuestLocale, ADecimalCommaInCppChangesNothing) { expect_locale_changes_nothing({{"LC_ALL", "C"}}, "0.5"); }

TEST(GuestLocale, ADecimalCommaInCChangesNothing) {
  const TemporaryFolder locales;
  SKIP_UNLESS(run_program({"localedef", "-i", "de_DE", "-f", "ISO-8859-1", locales / "de_DE"}).status == 0,
              "the package `locales`");
  expect_locale_changes_nothing({{"LOCPATH", locales.path()}, {"LC_ALL", "de_DE"}}, "0,5");
}

Visit watch(const std::string& scenario, const std::string& door = "plugin", const Variables& variables = {}) {
  return Visit({.scenario = scenario, .door = door, .host = "watched_host", .variables = variables});
}

TEST(GuestSignals, HandlersThatAnotherThreadSetsDuringABuildStay) {
  EXPECT_TRUE(watch("handlers-during-build").ran_on_device());
}

TEST(GuestSignals, ASignalWhileTheDriverStartsIsNotLost) { EXPECT_TRUE(watch("signal-during-start").ran_on_device()); }

TEST(GuestLocale, OneThatAnotherThreadSetsWhileTheDriverStartsOrBuildsStays) {
  EXPECT_TRUE(watch("changes-during-start").ran_on_device(2));
}

TEST(GuestFork, AChildForkedWhileTheDriverStartsOrBuildsComputesOnTheCpu) {
  const Visit forking = watch("fork-during-start", "libballast");
  EXPECT_EQ(forking.finished.status, 0) << forking.finished.err;
  EXPECT_EQ(forking.device_calls, 2);
  EXPECT_THAT(forking.warnings, ElementsAre(HasSubstr("forked"), HasSubstr("forked")));
}

TEST(GuestFork, AChildWhoseForkBeganBeforeThePluginLoadedComputesOnTheCpu) {
  const Visit forking = watch("load-during-fork");
  EXPECT_EQ(forking.finished.status, 0) << forking.finished.err;
  EXPECT_EQ(forking.device_calls, 1);
  EXPECT_THAT(forking.warnings, ElementsAre(HasSubstr("forked")));
}

TEST(GuestFork, AChildForkedWhileALibraryLoadsUsesNoneOfIt) {
  const std::string slow = built("tests/lib/libslow_library.so");
  for (const std::string backend : {"auto", "system", slow.c_str()}) {
    const Visit forking({.scenario = "fork-during-load",
                         .door = "libblas",
                         .variables = {{"BALLAST_BACKEND", backend}, {"BALLAST_SYSTEM_BLAS", slow}}});
    EXPECT_EQ(forking.finished.status, 0) << forking.finished.err;
    EXPECT_THAT(forking.warnings, testing::Contains(HasSubstr("forked while another thread loaded a library")));
  }
}

// Each context opens several scopes.
TEST(GuestResources, AreFlatOver10000DriverScopes) {
  const auto heap_after = [](int scopes) {
    for (int count = 0; count < scopes; ++count) const DriverScope scope;
    return static_cast<long>(mallinfo2().uordblks);
  };
  const long before = heap_after(100);
  EXPECT_LT(heap_after(10'000) - before, 10'000);
  EXPECT_EQ(driver_is_gone(), std::nullopt);
}

TEST(GuestFork, AChildIsRefusedItsParentsQueue) { EXPECT_TRUE(watch("queue-in-child").ran_on_device()); }

TEST(GuestResources, CloseReleasesEveryObject) {
  for (const char* door : {"plugin", "libballast"}) EXPECT_TRUE(watch("close", door).ran_on_device());
}

TEST(LongGuestResources, AreFlatOver100000Calls) { EXPECT_TRUE(watch("endure", "libblas").ran_on_device(102'000)); }

TEST(LongGuestResources, AreFlatOver100000VerifiedCalls) {
  EXPECT_TRUE(watch("endure", "libballast", {{"BALLAST_VERIFY", "1"}}).ran_on_device(102'000));
}

TEST(LongGuestResources, AreFlatOver100000CallsThatNobodyWaitsFor) {
  EXPECT_TRUE(watch("endure-without-waiting").ran_on_device(102'000));
}

}  // namespace
}  // namespace ballast::test
