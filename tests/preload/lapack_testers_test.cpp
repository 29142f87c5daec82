// LAPACK's own testers over the recursive routines, with Netlib's LAPACK or OpenBLAS's behind them.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/support/files.hpp"
#include "tests/support/process.hpp"
#include "tests/support/skip.hpp"

namespace ballast::test {
namespace {

using testing::HasSubstr;

const std::filesystem::path debian_libraries = "/usr/lib/" BALLAST_LIBRARY_ARCHITECTURE;

// The general and positive definite paths, with their drivers and error exits.
std::string tester_input(char precision, std::string_view sizes) {
  return fmt::format("Linear equations\n{1}\n{1}\n2\n1 5\n1\n3\n0\n1\n50\n30.0\nT\nT\nT\n{0}GE 11\n{0}PO 9\n",
                     static_cast<char>(std::toupper(precision)), sizes);
}

void expect_tester_passes(char precision, const std::string& lapack, const std::string& backend,
                          std::string_view sizes = "5\n0 1 5 17 41") {
  SCOPED_TRACE(fmt::format("{} with {} on {}", precision, lapack, backend));
  const auto tester = debian_libraries / "lapack" / fmt::format("xlintst{}", precision);
  SKIP_UNLESS(exists(tester) && exists(debian_libraries / lapack), "liblapack-test and OpenBLAS");
  const TemporaryFolder folder;
  std::vector<std::string> command{built("bin/ballast"),  "run", "--strict", "--backend", backend, "--report",
                                   folder / "report.json"};
  command.insert(command.end(), {"--lapack", debian_libraries / lapack, "--", tester});
  const Finished run = run_program(command, {{"OPENBLAS_NUM_THREADS", "1"}}, tester_input(precision, sizes));
  ASSERT_EQ(run.status, 0) << run.out;
  for (const char* part : {"GE routines", "GE drivers ", "PO routines", "PO drivers "}) {
    EXPECT_THAT(run.out, HasSubstr(fmt::format("{} passed the threshold", part)));
  }
  EXPECT_THAT(run.out, testing::Not(testing::ContainsRegex("fail|\\*\\*\\*")));

  const auto report = nlohmann::json::parse(read_file(folder / "report.json"));
  EXPECT_GT(report["calls"][backend == "auto" ? "system" : backend], 1000);
  EXPECT_EQ(report["stayed_on_cpu"].dump().find("LU is left") != std::string::npos, backend == "auto");
}

TEST(LapackTesters, PassInEveryPrecisionWithOpenblasBehind) {
  for (const char precision : {'s', 'd', 'c', 'z'}) expect_tester_passes(precision, "openblas-pthread", "reference");
}

TEST(LapackTesters, PassWithNetlibBehind) { expect_tester_passes('d', "lapack", "reference"); }

TEST(LapackTesters, PassWhenSmallCallsGoToTheCpuLibrary) { expect_tester_passes('d', "openblas-pthread", "auto"); }

TEST(LongLapackTesters, PassAtLargerSizes) {
  for (const char precision : {'s', 'd', 'c', 'z'})
    expect_tester_passes(precision, "lapack", "reference", "4\n8 9 65 132");
}

TEST(LongLapackTesters, PassOnOpencl) {
  for (const char precision : {'s', 'd', 'c', 'z'}) expect_tester_passes(precision, "openblas-pthread", "opencl");
}

}  // namespace
}  // namespace ballast::test
