// Programs that were built for CLBlast run on Ballast.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <regex>
#include <set>
#include <sstream>

#include "tests/support/files.hpp"
#include "tests/support/skip.hpp"

namespace ballast::test {
namespace {

using nlohmann::json;

const std::string ours = built("lib/ballast/clblast/libclblast.so.1");

std::vector<std::string> symbols_of(const std::string& library, const std::string& form) {
  std::istringstream lines(
      run_program({"nm", "--dynamic", "--defined-only", "--no-sort", "--just-symbols", form, library}).out);
  std::vector<std::string> symbols;
  for (std::string line; std::getline(lines, line);) symbols.push_back(line);
  return symbols;
}

TEST(ClblastSymbols, AreAllThereButTheTuners) {
  const auto exported = symbols_of(ours, "--no-demangle"), real = symbols_of(BALLAST_REAL_CLBLAST, "--no-demangle");
  const auto readable = symbols_of(BALLAST_REAL_CLBLAST, "--demangle");
  const std::regex is_public(
      R"(CLBlast|clblast::StatusCode clblast::(?!Tune)\w+<|clblast::(\w+Cache|\w+Parameters)\()");
  int entries = 0;
  for (std::size_t index = 0; index < real.size(); ++index) {
    if (!std::regex_search(readable.at(index), is_public, std::regex_constants::match_continuous)) continue;
    EXPECT_EQ(std::ranges::count(exported, real[index]), 1) << readable[index];
    ++entries;
  }
  EXPECT_GT(entries, 400);
}

// A tester counts a call that returns an error as passed, so the report must show that the routine has run.
void expect_passed(const Finished& run, const std::filesystem::path& report_file, const std::string& backend) {
  EXPECT_EQ(run.status, 0) << run.out << run.err;
  EXPECT_EQ(run.err, "");
  EXPECT_THAT(run.out, testing::HasSubstr("0 test(s) failed"));
  EXPECT_THAT(run.out, testing::Not(testing::ContainsRegex("[1-9][0-9]* test\\(s\\) failed")));
  const json report = json::parse(read_file(report_file));
  for (const auto& [name, calls] : report.at("calls").items()) EXPECT_EQ(calls > 0, name == backend) << name;
  EXPECT_THAT(report.at("fallbacks"), testing::IsEmpty());
}

TEST(ClblastProgram, RunsUnderBallastRunOnTheBackendThatIsNamed) {
  SKIP_UNLESS(has_program("clblast_test_xaxpy"), "clblast-tests");
  for (const char* backend : {"opencl", "reference"}) {
    const TemporaryFolder folder;
    expect_passed(run_program({built("bin/ballast"), "run", "--backend", backend, "--report", folder / "report.json",
                               "--", "clblast_test_xaxpy", "-q"}),
                  folder / "report.json", backend);
  }
}

class LongClblastTester : public testing::TestWithParam<std::string> {};

TEST_P(LongClblastTester, Passes) {
  const std::string tester = "clblast_test_x" + GetParam();
  SKIP_UNLESS(has_program(tester), "clblast-tests");
  const TemporaryFolder folder;
  // The testers take private helpers from the real library.
  expect_passed(run_program({tester, "-q"}, {{"LD_PRELOAD", ours + ":" BALLAST_REAL_CLBLAST},
                                             {"BALLAST_BACKEND", "opencl"},
                                             {"BALLAST_STRICT", "1"},
                                             {"BALLAST_REPORT", folder / "report.json"}}),
                folder / "report.json", "opencl");
}

INSTANTIATE_TEST_SUITE_P(, LongClblastTester,
                         testing::Values("amax", "asum", "axpy", "axpybatched", "col2im", "convgemm", "copy", "dot",
                                         "dotc", "dotu", "gbmv", "gemm", "gemmbatched", "gemmstridedbatched", "gemv",
                                         "ger", "gerc", "geru", "had", "hbmv", "hemm", "hemv", "her", "her2", "her2k",
                                         "herk", "hpmv", "hpr", "hpr2", "im2col", "nrm2", "omatcopy", "sbmv", "scal",
                                         "spmv", "spr", "spr2", "swap", "symm", "symv", "syr", "syr2", "syr2k", "syrk",
                                         "tbmv", "tpmv", "trmm", "trmv", "trsm", "trsv"),
                         [](const auto& test) { return test.param; });

TEST(LongPyclblast, RunsUnderBallastRun) {
  SKIP_UNLESS(run_program({"/usr/bin/python3", "-c", "import pyopencl"}).status == 0, "python3-pyopencl");
  const std::string python = built("tests/pyclblast/bin/python");
  run_program({"/usr/bin/python3", "-m", "venv", "--system-site-packages", built("tests/pyclblast")});
  const Finished install = run_program({python, "-m", "pip", "install", "--no-deps", "pyclblast==1.4.0"});
  ASSERT_EQ(install.status, 0) << install.out << install.err;
  const TemporaryFolder folder;
  const Finished run = run_program({built("bin/ballast"), "run", "--report", folder / "report.json", "--", python,
                                    std::string(BALLAST_SOURCE_DIR) + "/tests/clblast/with_pyclblast.py"});
  ASSERT_EQ(run.status, 0) << run.out << run.err;
  const json report = json::parse(read_file(folder / "report.json"));
  std::set<std::string> on_opencl;
  for (const json& entry : report.at("routines")) {
    if (entry.at("backend") == "opencl") on_opencl.insert(entry.at("routine").get<std::string>());
  }
  EXPECT_THAT(on_opencl, testing::IsSupersetOf({"sgemm", "zgemm", "hgemm", "dnrm2"}));
}

}  // namespace
}  // namespace ballast::test
