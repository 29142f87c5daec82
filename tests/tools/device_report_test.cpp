#include "tests/tools/command.hpp"
#include "tools/report/anonymous.hpp"

namespace ballast::test {
namespace {

using testing::Not;

class DeviceReport : public testing::Test {
 protected:
  json report(const std::vector<std::string>& more, const Variables& variables = {}, int status = 0) const {
    std::vector<std::string> words{"report",      "--device", "cpu",      "--family", "map",
                                   "--precision", "s",        "--output", file};
    words.insert(words.end(), more.begin(), more.end());
    return ballast_json(words, status, variables);
  }

  TemporaryFolder folder;
  std::string file = folder / "report.json";
};

TEST_F(DeviceReport, HasChecksAndTimingsButNoPathsAndLoadsAsATuningFile) {
  const std::filesystem::path home = folder / "Ada's home";
  std::filesystem::create_directory(home);
  std::filesystem::rename(odd_map_tuning(folder), home / "secret project.json");
  const json printed = report({"--tuning-db", home / "secret project.json"}, {{"HOME", home}});
  EXPECT_EQ(json::parse(read_file(file)), printed);
  const json& found = printed.at("provenance");
  EXPECT_NE(found.at("devices").at(0).at("driver"), "");
  EXPECT_EQ(found.at("checks").at("map").at("passed"), true);
  EXPECT_EQ(found["checks"]["map"].at("parameters").at(0).at("source"), "tuned");
  EXPECT_THAT(found.at("timings").at("map").at(0).dump(), HasSubstr("saxpy"));
  for (const std::string& personal :
       {std::string("Ada"), std::string("secret"), folder.path().string(), built("lib").string()})
    EXPECT_THAT(read_file(file), Not(HasSubstr(personal)));

  const Finished info = run_ballast({"info", "--device", "cpu", "--tuning-db", file});
  EXPECT_EQ(info.status, 0);
  EXPECT_EQ(info.err, "");
}

TEST(ReportPaths, GoWithTheirSpacesButADevicesNameStays) {
  json texts{"/srv/O'Brien (old) work/libcl.so does not load: no such file", R"(at D:\Ann Smith\cl.dll, then)",
             "AMD Radeon RX 550 / 550 Series", "(/opt/a.json) gives 3 GB"};
  tools::remove_paths(texts, "");
  EXPECT_EQ(texts, (json{"PATH does not load: no such file", "at PATH, then", "AMD Radeon RX 550 / 550 Series",
                         "(PATH) gives 3 GB"}));
}

using LongDeviceReport = DeviceReport;

TEST_F(LongDeviceReport, HasTheTunedEntriesWhichLaterRunsUse) {
  // Any parameters that work beat these, whose kernel fails, so the test does not depend on timings.
  write_file(folder / "failing.json", R"({"format": 1, "entries": [{"family": "gemm", "variant": "portable",
      "parameters": {"tile_m": 8, "tile_n": 8, "tile_k": 4, "register_m": 2, "register_n": 2, "unroll_k": 1}}]})");
  const json printed = report({"--family", "gemm", "--budget", "1", "--tuning-db", folder / "failing.json"},
                              fault::preloading({{.defines = {"TILE_M=8", "TILE_K=4"}}}));
  ASSERT_THAT(printed.at("entries"), Not(testing::IsEmpty())) << printed.dump(2);
  EXPECT_EQ(printed["entries"][0].at("family"), "gemm");
  EXPECT_GT(printed.at("provenance").at("tuning").at(0).at("speed"), 0);
  const json used = ballast_json({"info", "--device", "cpu", "--tuning-db", file}, 0).at("parameters");
  EXPECT_TRUE(std::ranges::any_of(used, [&](const json& one) { return one.at("origin") == file; })) << used.dump(2);
}

TEST_F(DeviceReport, RecordsAFailedCheck) {
  const json check =
      report({}, fault::preloading({{.effect = fault::Effect::wrong_values}})).at("provenance").at("checks").at("map");
  EXPECT_EQ(check.at("passed"), false);
  EXPECT_THAT(check.at("fallbacks").dump(), HasSubstr("vendor-default"));
}

TEST_F(DeviceReport, LeavesAnotherFileAlone) {
  write_file(file, "notes");
  EXPECT_THAT(report({}, {}, 1).at("error").get<std::string>(), HasSubstr("is not a report"));
  EXPECT_EQ(read_file(file), "notes");
}

}  // namespace
}  // namespace ballast::test
