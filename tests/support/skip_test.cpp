// Checks the rule on skipping, by running this program's own sample cases in a child process.
#include "tests/support/skip.hpp"

#include <gmock/gmock.h>

#include <cstdlib>

#include "tests/support/files.hpp"

namespace ballast::test {
namespace {

using testing::HasSubstr;

// The parent process names the missing tool in ABSENT. If that variable is unset, the case runs.
TEST(Sample, RunsUnlessSomethingIsAbsent) {
  const char* const absent = std::getenv("ABSENT");
  SCOPED_TRACE("a trace is no part of the reason");
  SKIP_UNLESS(absent == nullptr, absent);
  EXPECT_EQ(absent, nullptr);
}

Finished run_sample(const std::string& absent, const std::string& forbid) {
  return run_program({built("tests/bin/rules_test"), "--gtest_filter=Sample.*"},
                     {{"ABSENT", absent}, {"TESTS_FORBID_SKIPS", forbid}});
}

int run_script(const std::string& absent, const std::string& forbid) {
  return run_program({BALLAST_SOURCE_DIR "/tests/support/skip.sh", absent}, {{"TESTS_FORBID_SKIPS", forbid}}).status;
}

constexpr int skipped_script = 77;

TEST(ASkip, IsAllowedOutsideCi) {
  const Finished sample = run_sample("a tool", "");
  EXPECT_EQ(sample.status, 0);
  EXPECT_THAT(sample.out, HasSubstr("needs a tool"));
  EXPECT_EQ(run_script("a tool", ""), skipped_script);
}

TEST(ASkip, FailsInCi) {
  for (const std::string need : {"a tool", "an NVIDIA", "an NVIDIA GPU and a tool"}) {
    const Finished sample = run_sample(need, "1");
    EXPECT_EQ(sample.status, 1);
    EXPECT_THAT(sample.out, HasSubstr("unexpected skip: a test needs " + need));
    EXPECT_EQ(run_script(need, "1"), 1);
  }
}

TEST(ASkip, IsAllowedInCiIfItIsListed) {
  EXPECT_EQ(run_sample("an NVIDIA GPU", "1").status, 0);
  EXPECT_EQ(run_script("an NVIDIA GPU", "1"), skipped_script);
}

TEST(Probes, TellWhatIsPresentFromWhatIsAbsent) {
  EXPECT_TRUE(has_program("env"));
  EXPECT_FALSE(has_program("no such program"));
  EXPECT_TRUE(has_library("libm.so.6"));
  EXPECT_FALSE(has_library("libno_such_library.so"));
  EXPECT_THAT(opencl_devices(), testing::Not(testing::IsEmpty()));
}

}  // namespace
}  // namespace ballast::test
