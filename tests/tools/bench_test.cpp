#include "tests/tools/command.hpp"
#include "tools/bench/targets.hpp"

namespace ballast::test {
namespace {

const std::vector<std::string> saxpy_line{"bench", "saxpy", "--size", "300000", "--seconds", "0"};

json first_row(const json& result) { return result.at("groups").at(0).at("rows").at(0); }

TEST(Bench, NamesTheDeviceAndTheParametersAndComparesWithAPeer) {
  const TemporaryFolder folder;
  for (const std::string memory : {"device", "host"}) {
    std::vector<std::string> line = saxpy_line;
    line.insert(line.end(), {"--memory", memory, "--tuning-db", odd_map_tuning(folder), "--peers",
                             built("lib/ballast/blas/libblas.so.3")});
    const json result = ballast_json(line, 0);
    EXPECT_NE(result["groups"][0].at("device").at("name"), "");
    EXPECT_EQ(result["groups"][0].at("memory"), memory);
    const json row = first_row(result);
    EXPECT_EQ(row.at("parameters").at(0).at("source"), "tuned");
    const double seconds = row.at("ballast").at("seconds");
    EXPECT_NEAR(row["ballast"].at("speed").get<double>() * seconds, 3 * 4 * 300000 * 1e-9, 1e-12);
    EXPECT_DOUBLE_EQ(row.at("peers").at(0).at("ratio").get<double>(),
                     row["peers"][0].at("seconds").get<double>() / seconds);
  }
}

TEST(Bench, GivesNoFigureForAWrongResultOrOneFromTheCpu) {
  std::vector<std::string> line = saxpy_line;
  line.insert(line.end(), {"--peers", "none"});
  const std::map<std::string, fault::Rule> faults{
      {"wrong", {.effect = fault::Effect::wrong_last_value, .min_buffer_bytes = 1'000'000}},
      {"failed", {.effect = fault::Effect::fail_build}}};
  for (const auto& [outcome, rule] : faults) {
    const json ours = first_row(ballast_json(line, 1, fault::preloading({rule}))).at("ballast");
    EXPECT_EQ(ours.at("outcome"), outcome);
    EXPECT_FALSE(ours.contains("speed") || ours.contains("seconds"));
  }
}

TEST(Bench, SaysWhyAPeerIsLeftOut) {
  const json result = ballast_json(
      {"bench", "dgemm", "--size", "8", "--backend", "reference", "--peers", "cuBLAS", "--seconds", "0"}, 0);
  EXPECT_EQ(result["groups"][0].at("absent_peers").at("cuBLAS"), "it takes no host memory");
}

TEST(Bench, TimesASolverFromTheHostAndOnTheDevice) {
  const std::vector<std::string> line{"bench", "--suite", "solves", "DPOTRF", "--size", "130", "--seconds", "0"};
  const json groups = ballast_json(line, 0).at("groups");
  ASSERT_EQ(groups.size(), 2U);
  EXPECT_EQ(groups[0].at("memory"), "host");
  EXPECT_EQ(groups[1].at("memory"), "device");
  const json ours = groups[1].at("rows").at(0).at("ballast");
  EXPECT_NEAR(ours.at("speed").get<double>() * ours.at("seconds").get<double>(), 130 * 130 * 130 / 3e9, 1e-12);

  const fault::Rule wrong{.effect = fault::Effect::wrong_values, .kernel = "place_leaves", .min_buffer_bytes = 120'000};
  EXPECT_FALSE(first_row(ballast_json(line, 1, fault::preloading({wrong}))).at("ballast").contains("seconds"));
  EXPECT_THAT(run_program({built("bin/ballast"), "bench", "--suite", "solves", "dgemm"}).err,
              testing::HasSubstr("choose from dgeqrf"));
}

TEST(Bench, RefusesASizeThatNoMemoryHolds) {
  EXPECT_THAT(ballast_json({"bench", "--size", "2000000000", "--peers", "none"}, 1).at("error").get<std::string>(),
              HasSubstr("terabytes"));
}

TEST(Bench, JudgesTargetsByTheirPeer) {
  const auto met = [](const tools::Target& target, const std::vector<double>& ratios, const char* peer = "cuBLAS") {
    json rows;
    for (const double ratio : ratios) {
      const json theirs{{"name", peer}, {"seconds", 1e-7 * ratio}, {"ratio", ratio}, {"error", 1e-7}};
      rows.push_back({{"ballast", {{"seconds", 1e-7}, {"error", 2e-7}}}, {"peers", json::array({theirs})}});
    }
    return tools::judge_target({.peers = {"cublas"}, .target = target}, rows).at("met");
  };
  EXPECT_EQ(met({0.5, 0.8}, {0.6, 1.2}), true);
  EXPECT_EQ(met({0.5, 0.8}, {0.6, 1.0}), false);
  EXPECT_EQ(met({0.5, 0.8}, {0.4, 9.0}), false);
  EXPECT_EQ(met({.no_larger_error = true}, {2}), false);
  EXPECT_EQ(met({.extra_nanoseconds = 50}, {0.6}), true);
  EXPECT_EQ(met({.extra_nanoseconds = 50}, {0.4}), false);
  EXPECT_EQ(met({0.5}, {2}, "CLBlast"), nullptr);
}

TEST(LongBench, RunsAChosenVariant) {
  const json row =
      first_row(ballast_json({"bench", "sgemm", "--size", "100", "--variant", "portable", "--peers", "none"}, 0));
  EXPECT_THAT(row.at("parameters").at(0).at("values").get<std::string>(), testing::StartsWith("portable "));
}

TEST(LongBench, RunsEverySolver) {
  const json groups = ballast_json({"bench", "--suite", "solves", "--size", "100", "--seconds", "0"}, 0).at("groups");
  ASSERT_EQ(groups.size(), 4U);
  EXPECT_EQ(groups[0].at("rows").size(), 10U);
}

TEST(LongBench, RunsTheSuitesThatNeedNoGpu) {
  const json groups = ballast_json({"bench", "--suite", "cpu-device,tiny,reference,first-call"}, 0).at("groups");
  ASSERT_EQ(groups.size(), 4U);
  EXPECT_EQ(groups[1].at("rows").size(), 2U);
  EXPECT_EQ(groups[3].at("first_calls").at(1).at("cache"), "warm");
}

}  // namespace
}  // namespace ballast::test
