#include "tests/tools/command.hpp"

namespace ballast::test {
namespace {

Variables without_icd_loader(const TemporaryFolder& folder) {
  write_file(folder / "libOpenCL.so.1", "");
  const char* others = std::getenv("LD_LIBRARY_PATH");
  return {{"LD_LIBRARY_PATH", folder.path().string() + (others != nullptr ? std::string(":") + others : "")}};
}

TEST(Command, NamesEachMistakeAndExitsWithTwo) {
  const std::vector<std::pair<std::vector<std::string>, std::string>> mistakes{
      {{}, "subcommand"},
      {{"info", "--tuning-db", "absent.json"}, "absent.json"},
      {{"check", "--family", "gemv"}, "matrix_vector"},
      {{"check", "--precision", "q"}, "q"},
      {{"bench", "dgem"}, "no routine \"dgem\""},
      {{"bench", "herk", "--precision", "d"}, "does not exist in that precision"},
      {{"bench", "--size", "12x"}, "not a size"},
      {{"bench", "--size", "0"}, "not a size"},
      {{"bench", "--size", "4x4"}, "one number or 3"},
      {{"bench", "dgemm", "--trans", "T"}, "NN, NT, TN, TT"},
      {{"bench", "--peers", "mkl"}, "mkl"},
      {{"bench", "--suite", "huge"}, "first-call"},
      {{"tune", "--budget", "nan"}, "seconds"},
      {{"tune", "--size", "1x2x3x4"}, "three numbers"}};
  for (const auto& [arguments, cause] : mistakes) {
    const Finished finished = run_ballast(arguments);
    EXPECT_EQ(finished.status, 2) << cause;
    EXPECT_THAT(finished.err, HasSubstr(cause));
  }
}

TEST(Info, ShowsWhereParametersComeFrom) {
  const TemporaryFolder folder;
  const std::string file = odd_map_tuning(folder);
  const json tuned = ballast_json({"info", "--tuning-db", file}, 0);
  EXPECT_FALSE(tuned.at("devices").empty());
  const json& map = tuned.at("parameters").at(0);
  EXPECT_EQ(map.at("source"), "tuned");
  EXPECT_EQ(map.at("origin"), file);
  EXPECT_THAT(map.at("values").get<std::string>(), HasSubstr("unroll=1 "));
  const Variables setting{{"BALLAST_TUNING_DB", file}};
  EXPECT_THAT(run_ballast({"info"}, setting).out, HasSubstr("map s large: tuned (" + file));
  EXPECT_THAT(run_ballast({"info", "--force-defaults"}, setting).out, testing::Not(HasSubstr(": tuned")));
}

TEST(Info, SaysWhyAnEntryDoesNotFit) {
  const TemporaryFolder folder;
  write_file(folder / "misfit.json",
             R"({"format": 1, "entries": [{"family": "map", "variant": "standard", "parameters": {"unroll": 3}}]})");
  const Finished finished = run_ballast({"info", "--tuning-db", folder / "misfit.json"});
  EXPECT_THAT(finished.err, testing::AllOf(HasSubstr("misfit.json"), HasSubstr("unroll must be a power of two")));
  EXPECT_THAT(finished.out, testing::Not(HasSubstr("misfit.json")));
}

TEST(Info, SaysWhyThereIsNoDevice) {
  const TemporaryFolder folder;
  const json found = ballast_json({"info"}, 0, without_icd_loader(folder));
  EXPECT_TRUE(found.at("devices").empty());
  EXPECT_EQ(found.at("backends").front().at("available"), false);
  EXPECT_THAT(found.at("backends").front().at("reason").get<std::string>(), HasSubstr("OpenCL"));
  EXPECT_EQ(found.at("backends").back().at("available"), true);
}

TEST(Check, FailsOnAStepDownAndPassesOnDefaults) {
  const TemporaryFolder folder;
  std::vector<std::string> line{"check", "--family", "MAP", "--precision", "S", "--tuning-db", odd_map_tuning(folder)};
  const Variables faults = fault::preloading({{.effect = fault::Effect::wrong_values, .defines = {"UNROLL=1"}}});
  const json stepped = ballast_json(line, 1, faults);
  ASSERT_EQ(stepped.at("fallbacks").size(), 1U);
  EXPECT_EQ(stepped["fallbacks"][0].at("from"), "tuned");
  EXPECT_EQ(stepped["fallbacks"][0].at("to"), "vendor-default");
  EXPECT_THAT(stepped["fallbacks"][0].at("reason").get<std::string>(), testing::StartsWith("wrong"));

  line.emplace_back("--force-defaults");
  const json healthy = ballast_json(line, 0, faults);
  EXPECT_EQ(healthy.at("calls").at("opencl"), 0);
  EXPECT_TRUE(healthy.at("fallbacks").empty());
  ASSERT_EQ(healthy.at("parameters").size(), 1U);
  EXPECT_EQ(healthy["parameters"][0].at("source"), "vendor-default");
}

TEST(Command, FailsWithoutADevice) {
  const TemporaryFolder folder;
  for (const std::string name : {"check", "bench", "tune"}) {
    const json result = ballast_json({name}, 1, without_icd_loader(folder));
    EXPECT_EQ(result.at("passed"), false);
    EXPECT_THAT(result.at("error").get<std::string>(), HasSubstr("OpenCL"));
  }
}

}  // namespace
}  // namespace ballast::test
