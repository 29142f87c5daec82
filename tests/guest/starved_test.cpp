// A process near its limits gets the CPU's answer and the cause, and leaves nothing behind that harms the next.
#include <gmock/gmock.h>

#include "backends/opencl/driver/discovery.hpp"
#include "tests/guest/visit.hpp"
#include "tests/support/skip.hpp"

namespace ballast::test {
namespace {

using testing::Contains;
using testing::HasSubstr;

// `spare` is what the host leaves of the limit with this letter of `ulimit`.
Visit starve(const std::string& letter, int spare, Variables variables, const std::string& door = "plugin") {
  variables.insert({{"LIMIT", letter}, {"SPARE", std::to_string(spare)}});
  return Visit({.scenario = "starved", .door = door, .variables = variables});
}

void expect_on_cpu(const Visit& visit, const std::string& cause) {
  EXPECT_EQ(visit.finished.status, 0) << visit.finished.err;
  EXPECT_EQ(visit.device_calls, 0);
  EXPECT_EQ(visit.cpu_calls, 1);
  EXPECT_THAT(visit.warnings, Contains(HasSubstr(cause)));
}

TEST(GuestStarved, TheDriverIsNotStartedAndTheNextProcessIsOnTheDevice) {
  const TemporaryFolder cache;
  const Variables variables{{"BALLAST_CACHE_DIR", cache.path()}};
  const std::vector<std::pair<std::string, int>> limits{{"n", 4},   {"n", 4},   {"n", 12}, {"v", 100}, {"v", 390},
                                                        {"v", 600}, {"d", 100}, {"f", 1},  {"u", 2}};
  for (const auto& [letter, spare] : limits) expect_on_cpu(starve(letter, spare, variables), "ulimit -" + letter);
  EXPECT_TRUE(Visit({.variables = variables}).ran_on_device());
}

TEST(GuestStarved, RoomyLimitsChangeNothing) {
  EXPECT_TRUE(starve("n", 64, {}).ran_on_device());
  EXPECT_TRUE(starve("f", 1024, {}).ran_on_device());
}

TEST(GuestStarved, NothingIsBuiltAfterTheHostHasUsedUpItsRoom) {
  const Visit visit({.scenario = "starved-later", .variables = {{"LIMIT", "v"}, {"SPARE", "20"}}});
  EXPECT_EQ(visit.finished.status, 0) << visit.finished.err;
  EXPECT_EQ(visit.device_calls, 2);
  EXPECT_EQ(visit.cpu_calls, 1);
  EXPECT_THAT(visit.warnings, testing::ElementsAre(HasSubstr("ulimit -v")));
}

TEST(GuestStarved, OpenBlasIsNotLoadedWhereItWouldHang) {
  const Variables system{{"BALLAST_BACKEND", "system"}, {"BALLAST_SYSTEM_BLAS", "libopenblas.so.0"}};
  SKIP_UNLESS(has_library("libopenblas.so.0"), "OpenBLAS");
  expect_on_cpu(starve("v", 100, system, "libblas"), "too little to load OpenBLAS");
  const Visit automatic = starve("v", 100, {{"BALLAST_BACKEND", "auto"}}, "libblas");
  EXPECT_EQ(automatic.finished.status, 0) << automatic.finished.err;
  EXPECT_EQ(automatic.cpu_calls, 1);
}

TEST(GuestStarved, PoclDoesNotBuildOnAFullDisk) {
  SKIP_UNLESS(opencl_devices().at(0).is_pocl(), "PoCL as the first driver");
  const TemporaryFolder disk;
  const Visit visit({.variables = {{"LD_PRELOAD", built("tests/lib/libbad_disk.so")},
                                   {"FULL_DISK", disk.path()},
                                   {"BALLAST_DEVICE", "0"},
                                   {"POCL_CACHE_DIR", disk.path()}}});
  expect_on_cpu(visit, "too little space");
}

}  // namespace
}  // namespace ballast::test
