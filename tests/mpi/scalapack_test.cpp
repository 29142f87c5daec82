#include <gmock/gmock.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "tests/support/files.hpp"
#include "tests/support/process.hpp"
#include "tests/support/skip.hpp"

namespace ballast::test {
namespace {

using testing::HasSubstr;

class Scalapack : public testing::Test {
 protected:
  void SetUp() override {
    SKIP_UNLESS(has_program("mpirun.openmpi"), "openmpi-bin");
    SKIP_UNLESS(std::filesystem::exists(SCALAPACK_TESTERS), "scalapack-mpi-test");
  }
};
using LongScalapack = Scalapack;

// Returns what the ranks logged.
std::string expect_passes(const std::string& tester, const TemporaryFolder& folder) {
  const Finished run = run_program({BALLAST_SOURCE_DIR "/examples/mpi/scalapack.sh", folder.path(), tester},
                                   {{"BALLAST", built("bin/ballast")},
                                    {"BALLAST_CACHE_DIR", folder / "cache"},
                                    {"BALLAST_STRICT", "1"},
                                    {"BALLAST_LOG", "info"},
                                    {"POCL_DEVICES", "pthread pthread"},
                                    {"POCL_MAX_PTHREAD_COUNT", "1"}});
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

TEST_F(LongScalapack, TwoRanksFillOneColdCacheAndThenBuildNothing) {
  const TemporaryFolder folder;
  const std::string cold = expect_passes("xdlu", folder);
  EXPECT_THAT(cold, HasSubstr("building a program"));
  EXPECT_THAT(expect_passes("xdlu", folder), testing::Not(HasSubstr("building a program")));
  SKIP_UNLESS(std::ranges::all_of(opencl_devices(), &ListedDevice::is_pocl), "PoCL as the only driver");
  EXPECT_THAT(cold, testing::AllOf(HasSubstr("use device 0"), HasSubstr("use device 1")));
}

TEST_F(LongScalapack, LuAndCholeskyPassInEveryPrecision) {
  const TemporaryFolder folder;
  for (const char* tester : {"xslu", "xclu", "xzlu", "xsllt", "xdllt", "xcllt", "xzllt"}) {
    SCOPED_TRACE(tester);
    expect_passes(tester, folder);
  }
}

}  // namespace
}  // namespace ballast::test
