// LAPACK's own testers for LU and Cholesky under `ballast run`, with Netlib's LAPACK or OpenBLAS's behind them.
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

std::string plugin_without_lapack() { return built("tests/lib/libplain_backend_1_1.so"); }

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
  std::vector<std::string> command{built("bin/ballast"),  "run", "--backend", backend, "--report",
                                   folder / "report.json"};
  // The plugin has only dgemm, and leaves all else to the reference.
  if (backend != plugin_without_lapack()) command.emplace_back("--strict");
  command.insert(command.end(), {"--lapack", debian_libraries / lapack, "--", tester});
  const Finished run = run_program(command, {{"OPENBLAS_NUM_THREADS", "1"}}, tester_input(precision, sizes));
  ASSERT_EQ(run.status, 0) << run.out;
  for (const char* part : {"GE routines", "GE drivers ", "PO routines", "PO drivers "}) {
    EXPECT_THAT(run.out, HasSubstr(fmt::format("{} passed the threshold", part)));
  }
  EXPECT_THAT(run.out, testing::Not(testing::ContainsRegex("fail|\\*\\*\\*")));

  const auto report = nlohmann::json::parse(read_file(folder / "report.json"));
  const bool is_by_halves = backend == plugin_without_lapack();
  EXPECT_GT(report["calls"][is_by_halves ? "reference" : backend == "auto" ? "system" : backend], 1000);
  EXPECT_EQ(report["routines"].dump().find("getrf") == std::string::npos, is_by_halves);
  EXPECT_EQ(report["stayed_on_cpu"].dump().find("too small for a device") != std::string::npos, backend == "auto");
}

TEST(LapackTesters, PassOnTheRecursionInEveryPrecision) {
  for (const char precision : {'s', 'd', 'c', 'z'})
    expect_tester_passes(precision, "openblas-pthread", plugin_without_lapack());
}

TEST(LapackTesters, PassOnTheReferenceWithEitherLapackBehind) {
  expect_tester_passes('d', "lapack", "reference");
  expect_tester_passes('z', "openblas-pthread", "reference");
}

TEST(LapackTesters, PassWhenSmallCallsGoToTheCpuLibrary) { expect_tester_passes('d', "openblas-pthread", "auto"); }

TEST(LongLapackTesters, PassOnTheRecursionAtLargerSizes) {
  for (const char precision : {'s', 'd', 'c', 'z'})
    expect_tester_passes(precision, "lapack", plugin_without_lapack(), "4\n8 9 65 132");
}

TEST(LongLapackTesters, PassOnOpencl) {
  for (const char precision : {'s', 'd', 'c', 'z'}) expect_tester_passes(precision, "openblas-pthread", "opencl");
}

}  // namespace
}  // namespace ballast::test
