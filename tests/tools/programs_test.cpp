// `ballast bench --suite programs`.
#include "tests/support/skip.hpp"
#include "tests/tools/command.hpp"
#include "tools/bench/programs/rounds.hpp"
#include "tools/bench/programs/suite.hpp"

namespace ballast::test {
namespace {

tools::Rounds rounds_of(const std::vector<double>& alone, const std::vector<double>& ballast) {
  tools::Rounds rounds;
  for (const double seconds : alone) rounds.alone.push_back({seconds});
  for (const double seconds : ballast) rounds.ballast.push_back({seconds});
  return rounds;
}

TEST(ProgramTargets, AllowFivePercentOrTwentyMillisecondsInTheMedian) {
  EXPECT_TRUE(rounds_of({1, 1, 1}, {9, 1.05, 1}).meets_target());
  EXPECT_FALSE(rounds_of({1, 1, 1}, {0.1, 1.06, 1.06}).meets_target());
  EXPECT_TRUE(rounds_of({0.1}, {0.119}).meets_target());
  EXPECT_FALSE(rounds_of({0.1}, {0.121}).meets_target());
}

TEST(ProgramTargets, AMissAndAPassSettleAlike) {
  for (const auto& [usual, odd] : {std::pair(1.0, 2.0), std::pair(2.0, 1.0)}) {
    EXPECT_TRUE(rounds_of({1, 1, 1}, {usual, usual, usual}).is_settled());
    EXPECT_FALSE(rounds_of({1, 1, 1}, {usual, odd, usual}).is_settled());
    EXPECT_TRUE(rounds_of({1, 1, 1, 1, 1}, {usual, odd, usual, usual, usual}).is_settled());
    EXPECT_FALSE(rounds_of({1, 1.3, 1}, {usual, usual, usual}).is_settled());
    EXPECT_TRUE(rounds_of({1, 1.3, 1, 1, 1, 1, 1}, {usual, usual, usual, usual, usual, usual, usual}).is_settled());
  }
}

TEST(ProgramTargets, AreMetOnlyByFiguresAndTheGainOnlyWithAGpu) {
  const auto matmul = [](bool met, double warm) {
    return json{
        {"program", "matmul"}, {"size", 8200}, {"outcome", "right"}, {"met", met}, {"ratios", {{"warm", warm}}}};
  };
  const auto verdicts = [](const std::vector<json>& rows, bool has_gpu) {
    const json targets = tools::judge_programs(rows, has_gpu);
    return json::array({targets.at(0).at("met"), targets.at(1).at("met")}).dump();
  };
  const json wrong{{"outcome", "wrong"}};
  EXPECT_EQ(verdicts({matmul(true, 11)}, true), "[true,true]");
  EXPECT_EQ(verdicts({matmul(true, 9)}, true), "[true,false]");
  EXPECT_EQ(verdicts({matmul(true, 1), wrong}, false), "[null,null]");
  EXPECT_EQ(verdicts({matmul(false, 1), wrong}, false), "[false,null]");
}

TEST(Bench, NamesWhatTheSuiteProgramsCannotUse) {
  const auto error = [](const char* option, const char* value, int status) {
    return ballast_json({"bench", "--suite", "programs", option, value}, status).at("error").get<std::string>();
  };
  EXPECT_THAT(error("matmul", "dgemm", 2), HasSubstr("\"dgemm\" is not a program; choose from matmul, solve"));
  EXPECT_THAT(error("--size", "8x8", 2), HasSubstr("one number"));
  EXPECT_THAT(error("--python", "/no/python", 1), HasSubstr("cannot run /no/python"));
}

TEST(Bench, LetsOpenblasChooseItsKernels) {
  SKIP_UNLESS(has_library("libopenblas.so.0"), "OpenBLAS");
  const std::vector<std::string> line{"bench",        "dgemm",      "--size=8", "--backend=reference",
                                      "--peers=none", "--seconds=0"};
  const json openblas = ballast_json(line, 0).at("openblas");
  const std::string other = openblas.at("kernels") == "Nehalem" ? "Core2" : "Nehalem";
  EXPECT_EQ(ballast_json(line, 0, {{"OPENBLAS_CORETYPE", other}}).at("openblas"), openblas);
}

class Programs : public testing::Test {
 protected:
  void SetUp() override {
    for (const std::string& candidate : {built("tests/wheels/bin/python").string(), std::string("/usr/bin/python3")}) {
      if (python.empty() && run_program({candidate, "-c", "import numpy"}).status == 0) python = candidate;
    }
    SKIP_UNLESS(!python.empty(), "NumPy");
  }

  // Python runs `prelude` at the start of each process.
  json bench(std::vector<std::string> words, int status, const std::string& prelude = "") {
    write_file(folder / "sitecustomize.py", prelude);
    words.insert(words.begin(), {"bench", "--suite=programs", "--rounds=1", "--python", python});
    return ballast_json(words, status, {{"PYTHONPATH", folder.path()}, {"OPENBLAS_L2_SIZE", "256"}});
  }

  std::string python;
  TemporaryFolder folder;
};

TEST_F(Programs, TimeBothSidesAndSayWhereTheCallsRan) {
  // Only the last process, which is not timed, may have a report.
  const json result = bench({"matmul", "ridge", "--size=30", "--backend=reference"}, 0, R"(
import os, sys
sys.modules["sklearn"] = None
if os.path.basename(sys.orig_argv[1]) == "linear_algebra.py":
    with open(os.environ["PYTHONPATH"] + "/runs", "a") as runs:
        print([name for name in ("BALLAST_BACKEND", "BALLAST_REPORT", "OPENBLAS_L2_SIZE") if name in os.environ], file=runs)
)");
  EXPECT_EQ(read_file(folder / "runs"), "[]\n['BALLAST_BACKEND']\n['BALLAST_BACKEND', 'BALLAST_REPORT']\n");
  const json rows = result.at("groups").at(0).at("programs");
  const json& matmul = rows.at(0);
  EXPECT_GE(matmul.at("calls").at("reference"), 1 + matmul.at("warm_calls").get<int>());
  EXPECT_GT(matmul.at("ballast").at("process"), matmul.at("ballast").at("first"));
  EXPECT_DOUBLE_EQ(matmul.at("ratios").at("warm").get<double>(),
                   matmul.at("alone").at("warm").get<double>() / matmul.at("ballast").at("warm").get<double>());
  EXPECT_THAT(rows.at(1).at("reason").get<std::string>(), testing::EndsWith("-m pip install scikit-learn"));

  write_file(folder / "result.json", result.dump());
  write_file(folder / "sitecustomize.py", "import sys; sys.modules['matplotlib'] = None");
  const Finished plot = run_program({python, std::string(BALLAST_SOURCE_DIR) + "/scripts/plot_bench.py",
                                     folder / "result.json", "--plot", folder / "plot.svg"},
                                    {{"PYTHONPATH", folder.path()}});
  EXPECT_THAT(plot.out, HasSubstr("| matmul 30 | "));
  EXPECT_THAT(plot.err, testing::MatchesRegex("[^\n]*pip install matplotlib\n"));
}

TEST_F(Programs, GiveNoFigureForAResultOfSinglePrecision) {
  const json row = bench({"solve", "--size=30", "--backend=auto"}, 1, R"(
import os
if "BALLAST_BACKEND" in os.environ:
    import numpy
    solve = numpy.linalg.solve
    numpy.linalg.solve = lambda a, b: solve(a, b).astype("float32").astype("float64")
)")["groups"][0]["programs"][0];
  EXPECT_EQ(row.at("outcome"), "wrong");
  EXPECT_THAT(row.at("reason").get<std::string>(), testing::StartsWith("under Ballast"));
  EXPECT_FALSE(row.contains("ballast") || row.contains("ratios"));
}

TEST_F(Programs, NameAMissingNumpy) {
  EXPECT_THAT(bench({"matmul"}, 1, "import sys; sys.modules['numpy'] = None").at("error").get<std::string>(),
              testing::EndsWith("-m pip install numpy"));
}

using LongPrograms = Programs;

TEST_F(LongPrograms, AllGiveRightResults) {
  const json rows = bench({"--size=70"}, 0).at("groups").at(0).at("programs");
  EXPECT_GE(std::ranges::count(rows, "right", [](const json& row) { return row.at("outcome"); }), 9);
}

}  // namespace
}  // namespace ballast::test
