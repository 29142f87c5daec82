#include <boost/algorithm/string/case_conv.hpp>

#include "tests/support/opened_plugin.hpp"
#include "tests/tools/command.hpp"

namespace ballast::test {
namespace {

using fault::Effect;

constexpr std::int64_t timed_elements = 300'000;

// Tunes map s on the CPU device, whose candidates are few and quick to build.
class Tune : public testing::Test {
 protected:
  // Compiled programs stay in the tests' cache; what earlier tests found does not.
  Tune() { std::filesystem::remove_all(built("tests/cache-home/ballast/tuner")); }

  [[nodiscard]] std::vector<std::string> line(const std::vector<std::string>& more) const {
    std::vector<std::string> words{
        "tune", "--device", "cpu", "--family", "map", "--precision", "s", "--size", std::to_string(timed_elements)};
    words.insert(words.end(), more.begin(), more.end());
    return words;
  }

  json tune(std::vector<std::string> more, const std::vector<fault::Rule>& faults = {}, int status = 0) const {
    more.insert(more.end(), {"--output", file});
    return ballast_json(line(more), status, fault::preloading(faults)).at("results").at(0);
  }

  // The definitions that single out each candidate, the current parameters first.
  static std::vector<std::vector<std::string>> candidates() {
    const OpenedPlugin plugin(plugin_file("opencl"), {.device = "cpu"});
    const json shape =
        plugin.control({{"request", "tuning_job"}, {"family", "map"}, {"precision", "s"}}).at("shapes").at(0);
    std::vector<json> values{shape.at("current").at("parameters")};
    for (const json& candidate : shape.at("candidates")) {
      if (candidate.at("parameters") != values.front()) values.push_back(candidate.at("parameters"));
    }
    std::vector<std::vector<std::string>> all;
    all.reserve(values.size());
    for (const json& each : values) all.push_back(definitions(each));
    return all;
  }

  static std::vector<std::string> definitions(const json& values) {
    std::vector<std::string> all;
    for (const auto& value : values.items())
      all.push_back(boost::to_upper_copy(value.key()) + "=" + value.value().dump());
    return all;
  }

  TemporaryFolder folder;
  std::string file = folder / "tuned.json";
};

using LongTune = Tune;

TEST_F(Tune, SavesWithProvenanceWhereTheLadderLooks) {
  const Variables home{{"XDG_DATA_HOME", folder.path()}};
  // Parameters that work replace ones that fail, so this does not depend on timings.
  Variables failing = fault::preloading({{.defines = candidates()[0]}});
  failing.insert(home.begin(), home.end());
  const json result = ballast_json(line({"--budget", "0"}), 0, failing);
  const json saved = json::parse(read_file(result.at("output").get<std::string>())).at("entries").at(0);
  EXPECT_EQ(saved, result["results"][0].at("entry"));
  EXPECT_EQ(saved.at("device").at("name"), result["device"].at("name"));
  EXPECT_EQ(saved.at("provenance").at("driver"), result["device"].at("driver"));
  EXPECT_NE(saved["provenance"].at("kernel_version"), "");
  EXPECT_GT(saved["provenance"].at("speed"), 0);
  EXPECT_EQ(ballast_json({"info", "--device", "cpu"}, 0, home).at("parameters").at(0).at("origin"), result["output"]);
}

TEST_F(Tune, SavesNothingUnlessTheCurrentParametersAreBeaten) {
  const json result = tune({"--budget", "0"}, {{.defines = candidates()[1]}});
  EXPECT_EQ(result.at("verdicts"), json({{"passed", 1}, {"failed to run", 1}}));
  EXPECT_GT(result.at("speed"), 0);
  EXPECT_FALSE(result.contains("entry"));
  EXPECT_FALSE(std::filesystem::exists(file));
}

TEST_F(Tune, TellsFailuresApartAndSavesTheOneThatIsRight) {
  const auto all = candidates();
  ASSERT_GE(all.size(), 6U);
  std::vector<fault::Rule> faults{
      {.effect = Effect::wrong_values, .defines = all[0]},
      {.effect = Effect::do_nothing, .defines = all[2], .min_buffer_bytes = timed_elements * 4},
      {.effect = Effect::raise, .defines = all[3]},
      {.effect = Effect::error, .defines = all[4]}};
  for (std::size_t index = 5; index < all.size(); ++index)
    faults.push_back({.effect = Effect::fail_build, .defines = all[index]});
  const json result = tune({"--budget", "600"}, faults);
  EXPECT_EQ(
      result.at("verdicts"),
      json({{"passed", 1}, {"wrong", 2}, {"crashed", 1}, {"failed to run", 1}, {"failed to build", all.size() - 5}}));
  EXPECT_THAT(result["failures"][1].at("reason").get<std::string>(), HasSubstr("at the timed size"));
  EXPECT_EQ(definitions(json::parse(read_file(file))["entries"].at(0).at("parameters")), all[1]);
}

TEST_F(LongTune, AHangCostsOneCandidate) {
  tune({"--budget", "0"});  // so that no build counts against the limit
  std::filesystem::remove(file);
  const json result =
      tune({"--budget", "0", "--restart", "--time-limit", "8"}, {{.effect = Effect::hang, .defines = candidates()[0]}});
  EXPECT_EQ(result.at("verdicts"), json({{"passed", 1}, {"timed out", 1}}));
}

TEST_F(LongTune, SavesNothingThatIsWrongOutsideTheWorkload) {
  const json result = tune(
      {"--budget", "0"}, {{.effect = Effect::rewrite, .find = "map.rotation[3]", .replacement = "map.rotation[1]"}}, 1);
  EXPECT_EQ(result.at("verdicts"), json({{"wrong", 2}}));
  EXPECT_THAT(result["failures"][0].at("reason").get<std::string>(), HasSubstr(" rot "));
  EXPECT_FALSE(std::filesystem::exists(file));
}

TEST_F(Tune, ResumesAfterAnInterrupt) {
  const auto all = candidates();
  std::vector<std::string> interrupted{
      "bash", "-c", R"(coproc { exec "$@"; }; grep -qm1 ' 2/' <&"${COPROC[0]}"; kill $COPROC_PID; wait)", "-",
      built("bin/ballast")};
  for (const std::string& word : line({"--jobs", "1", "--output", file})) interrupted.push_back(word);
  run_program(interrupted, fault::preloading({{.effect = Effect::hang, .defines = all[2]}}));
  EXPECT_FALSE(std::filesystem::exists(file));

  const std::vector<fault::Rule> others_fail{{.defines = all[2]}, {.defines = all[3]}};
  EXPECT_EQ(tune({"--budget", "0"}, others_fail).at("verdicts"), json({{"passed", 2}, {"failed to run", 2}}));
  std::filesystem::remove(file);
  EXPECT_EQ(tune({"--budget", "0", "--restart"}, others_fail).at("verdicts"), json({{"passed", 2}}));
}

TEST_F(Tune, ReplacesItsOwnEntryAndLosesNothingElse) {
  const std::string mine = R"({"Format": 1, "Entries": [ // mine
      {"family": "pack", "variant": "standard", "provenance": "keep"}, {"family": "misspelt"}]})";
  write_file(file, mine);
  const auto all = candidates();
  tune({"--budget", "0"}, {{.defines = all[0]}});
  const json entry = tune({"--budget", "0", "--restart"}, {{.defines = all[1]}}).at("entry");
  json expected = json::parse(mine, nullptr, true, true);
  expected["Entries"].push_back(entry);
  EXPECT_EQ(json::parse(read_file(file)), expected);
  EXPECT_NE(definitions(entry.at("parameters")), all[1]);
  EXPECT_EQ(read_file(file + ".bak"), mine);
}

TEST_F(Tune, LeavesADamagedFileAlone) {
  write_file(file, "{\"format\": 1, ");
  EXPECT_THAT(ballast_json(line({"--output", file}), 1).at("error").get<std::string>(), HasSubstr("is left as it is"));
  EXPECT_EQ(read_file(file), "{\"format\": 1, ");
}

TEST_F(Tune, SaysWhyATinySizeIsPointless) {
  for (const std::string size : {"2x16", "12×92"}) {
    const Finished finished =
        run_ballast({"tune", "--family", "pack", "--precision", "s", "--size", size, "--output", file});
    EXPECT_EQ(finished.status, 0);
    EXPECT_THAT(finished.out, HasSubstr("tuning is pointless: a call on"));
  }
  EXPECT_FALSE(std::filesystem::exists(file));
}

TEST_F(LongTune, TunesEveryFamily) {
  const json results =
      ballast_json({"tune", "--precision", "s", "--budget", "0", "--restart", "--output", file}, 0).at("results");
  for (const json& result : results) EXPECT_FALSE(result.at("verdicts").contains("wrong")) << result;
  EXPECT_GE(results.size(), 7U);
  const auto saved = std::ranges::count_if(results, [](const json& result) { return result.contains("entry"); });
  ASSERT_EQ(std::filesystem::exists(file), saved > 0);
  if (saved == 0) return;
  EXPECT_THAT(ballast_json({"check", "--precision", "s", "--tuning-db", file}, 0).at("fallbacks"), testing::IsEmpty());
  const json used = ballast_json({"info", "--tuning-db", file}, 0).at("parameters");
  EXPECT_EQ(std::ranges::count_if(used, [&](const json& one) { return one.at("origin") == file; }), saved) << used;
}

}  // namespace
}  // namespace ballast::test
