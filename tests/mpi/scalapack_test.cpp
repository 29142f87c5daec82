#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/support/files.hpp"
#include "tests/support/process.hpp"

namespace ballast::test {
namespace {

using testing::HasSubstr;

// Gives what the ranks logged, or nothing if the packages are absent.
std::string expect_passes(const std::string& tester, const TemporaryFolder& folder) {
  const Finished run = run_program({BALLAST_SOURCE_DIR "/examples/mpi/scalapack.sh", folder.path(), tester},
                                   {{"BALLAST", built("bin/ballast")},
                                    {"BALLAST_CACHE_DIR", folder / "cache"},
                                    {"BALLAST_STRICT", "1"},
                                    {"BALLAST_LOG", "info"},
                                    {"POCL_DEVICES", "pthread pthread"},
                                    {"POCL_MAX_PTHREAD_COUNT", "1"}});
  constexpr int lacks_packages = 77;
  if (run.status == lacks_packages) return "";
  EXPECT_EQ(run.status, 0) << run.out << run.err;
  EXPECT_THAT(run.out, HasSubstr(" 0 tests completed and failed"));
  for (const char* rank : {"-rank0.json", "-rank1.json"}) {
    const auto report = nlohmann::json::parse(read_file(folder / (tester + rank)));
    EXPECT_GT(report["calls"]["opencl"], 100) << rank;
    EXPECT_EQ(report["calls"]["reference"], 0) << rank;
    EXPECT_THAT(report["fallbacks"], testing::IsEmpty()) << rank;
  }
  return run.err;
}

TEST(Scalapack, TwoRanksFillOneColdCacheAndThenBuildNothing) {
  const TemporaryFolder folder;
  const std::string cold = expect_passes("xdlu", folder);
  if (cold.empty()) GTEST_SKIP() << "scalapack-mpi-test or openmpi-bin is not installed";
  EXPECT_THAT(cold, HasSubstr("building a program"));
  EXPECT_THAT(expect_passes("xdlu", folder), testing::Not(HasSubstr("building a program")));
  if (cold.find("use device 0, pthread") == std::string::npos &&
      cold.find("use device 1, pthread") == std::string::npos)
    return;  // not PoCL's two
  EXPECT_THAT(cold, testing::AllOf(HasSubstr("use device 0"), HasSubstr("use device 1")));
}

TEST(LongScalapack, LuAndCholeskyPassInEveryPrecision) {
  const TemporaryFolder folder;
  for (const char* tester : {"xslu", "xclu", "xzlu", "xsllt", "xdllt", "xcllt", "xzllt"}) {
    SCOPED_TRACE(tester);
    if (expect_passes(tester, folder).empty()) GTEST_SKIP() << "scalapack-mpi-test or openmpi-bin is not installed";
  }
}

}  // namespace
}  // namespace ballast::test
