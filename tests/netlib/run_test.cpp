// `ballast run`, and the Armadillo examples.
#include <gmock/gmock.h>

#include <csignal>
#include <nlohmann/json.hpp>
#include <set>

#include "tests/support/files.hpp"
#include "tests/support/process.hpp"
#include "tests/support/skip.hpp"

namespace ballast::test {
namespace {

using testing::HasSubstr;
using Words = std::vector<std::string>;

Finished ballast_run(Words words, const Variables& variables = {}) {
  words.insert(words.begin(), {built("bin/ballast"), "run"});
  return run_program(words, variables, "typed");
}

// With --summary the program is a child, and without it the program replaces the command.
class RunEitherWay : public testing::TestWithParam<std::string> {};

TEST_P(RunEitherWay, PassesArgumentsAndInputUntouched) {
  const Words awkward{"", "a b", "[1,2]", "--", "--help", "--backend=x", "$HOME'\""};
  for (Words words : {Words{GetParam(), "--"}, Words{GetParam()}}) {
    words.insert(words.end(), {"sh", "-c", "printf '<%s>' \"$@\"; cat", "sh"});
    words.insert(words.end(), awkward.begin(), awkward.end());
    EXPECT_EQ(ballast_run(words).out, "<><a b><[1,2]><--><--help><--backend=x><$HOME'\">typed");
  }
}

TEST_P(RunEitherWay, PassesTheExitStatusOn) {
  EXPECT_EQ(ballast_run({GetParam(), "--", "sh", "-c", "exit 42"}).status, 42);
  EXPECT_EQ(ballast_run({GetParam(), "--", "sh", "-c", "kill -USR1 $$"}).status, 128 + SIGUSR1);
  const Finished absent = ballast_run({GetParam(), "--", "no-such-program"});
  EXPECT_EQ(absent.status, 127);
  EXPECT_THAT(absent.err, HasSubstr("cannot run no-such-program"));
}

INSTANTIATE_TEST_SUITE_P(With, RunEitherWay, testing::Values("--summary", "--force-defaults"));

TEST(Run, ForwardsSignalsToTheProgram) {
  const char* script = "trap 'exit 7' TERM; kill -TERM $PPID; for i in $(seq 300); do sleep 0.1; done";
  EXPECT_EQ(ballast_run({"--summary", "--", "sh", "-c", script}).status, 7);
}

TEST(Run, RefusesAMistakeBeforeTheProgramRuns) {
  for (const auto& [words, cause] : {std::pair<Words, std::string>{{"--"}, "name a program"},
                                     {{"--bakend", "opencl", "--", "echo"}, "--bakend"},
                                     {{"--backend", "cuda", "--", "echo"}, "cuda is not auto"},
                                     {{"--report", "/no/folder/report", "--", "echo"}, "/no/folder/report"}}) {
    const Finished refused = ballast_run(words);
    EXPECT_EQ(refused.status, cause.starts_with('/') ? 1 : 2);
    EXPECT_EQ(refused.out, "");
    EXPECT_THAT(refused.err, HasSubstr(cause));
  }
}

TEST(Run, TheReportAddsUpAllProcesses) {
  const TemporaryFolder folder;
  const Words twice{"sh", "-c", R"("$0" & cd /; "$0"; wait)", built("tests/bin/blas_client")};
  Words words{"--backend", " Reference", "--summary", "--"};
  words.insert(words.end(), twice.begin(), twice.end());
  EXPECT_THAT(ballast_run(words, {{"BALLAST_REPORT", folder / "sum"}}).err, testing::ContainsRegex("reference +20\n"));
  const auto sum = nlohmann::json::parse(read_file(folder / "sum"));
  EXPECT_EQ(sum.at("calls").at("reference"), 20);
  std::multiset<int> calls_by_routine;
  for (const auto& routine : sum.at("routines")) calls_by_routine.insert(routine.at("calls").get<int>());
  EXPECT_THAT(calls_by_routine, testing::ElementsAre(8, 12));

  const TemporaryFolder each;
  words.insert(words.begin(), {"--report", each / "%p.json"});
  EXPECT_EQ(ballast_run(words).status, 0);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(each.path()), {}), 2);
}

TEST(Run, AProgramWithNoCallsStillGetsAReport) {
  const TemporaryFolder folder;
  EXPECT_THAT(ballast_run({"--summary", "--report", folder / "report", "true"}).err, HasSubstr("No call was reported"));
  EXPECT_EQ(nlohmann::json::parse(read_file(folder / "report"))["calls"]["opencl"], 0);
}

TEST(Run, ReachesAProgramThatLinksOpenblas) {
  SKIP_UNLESS(exists(built("tests/bin/openblas_client")), "OpenBLAS");
  const Finished client = ballast_run({"--backend", "reference", "--summary", built("tests/bin/openblas_client")});
  EXPECT_THAT(client.out, testing::StartsWith("result 456"));
  EXPECT_THAT(client.err, testing::ContainsRegex("reference +10\n"));
}

TEST(Run, SaysThatANamedLapackIsNotThere) {
  const TemporaryFolder empty;
  const Finished finished = ballast_run({"--lapack", empty.path(), "true"});
  EXPECT_EQ(finished.status, 0);
  EXPECT_THAT(finished.err, testing::ContainsRegex("there is no .*liblapack.so.3; the program keeps its own"));
}

TEST(ArmadilloExamples, RunOnOpencl) {
  SKIP_UNLESS(exists(built("bin/ridge_regression")), "Armadillo");
  const Finished product = run_program({built("bin/armadillo_gemm"), "--force-defaults", "200"});
  EXPECT_EQ(product.status, 0) << product.err;
  EXPECT_THAT(product.out, testing::ContainsRegex("Backend: +opencl\nDevice: .*Parameters: vendor-default"));

  const Finished ridge =
      ballast_run({"--backend", "opencl", "--strict", "--summary", built("bin/ridge_regression"), "400"});
  EXPECT_EQ(ridge.status, 0) << ridge.err;
  EXPECT_THAT(ridge.err, testing::ContainsRegex("opencl +[1-9].*Device: .* d block_solve"));
}

TEST(ArmadilloExamples, SolveOnOpencl) {
  SKIP_UNLESS(exists(built("bin/armadillo_solvers")), "Armadillo");
  const Finished run =
      ballast_run({"--backend", "opencl", "--strict", "--summary", built("bin/armadillo_solvers"), "60"});
  EXPECT_EQ(run.status, 0) << run.out << run.err;
  for (const char* stage : {"d cholesky", "d qr", "d eigen", "d svd"}) EXPECT_THAT(run.err, HasSubstr(stage));
}

}  // namespace
}  // namespace ballast::test
