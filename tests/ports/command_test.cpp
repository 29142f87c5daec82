// Each subcommand but `run` works from the installed tree, with its files in odd places.
#include <thread>

#include "core/os/child.hpp"
#include "tests/ports/installed.hpp"

namespace ballast::test {
namespace {

class TheCommand : public InOddFolder {
 protected:
  // Only the system's own variable says where the user's folders are.
  Variables at_home{{this_system.home_variable, folder.string()}, {"XDG_CACHE_HOME", ""}, {"XDG_DATA_HOME", ""}};
  const std::vector<std::string> check_map{"check", "--family", "map", "--precision", "s"};
};

TEST_F(TheCommand, InfoListsADeviceAndTheFoldersOfThisSystem) {
  const json found = ballast_json({"info"}, at_home);
  EXPECT_FALSE(found.at("devices").empty());
  const std::map<std::string, std::pair<fs::path, fs::path>> usual{
      {"Linux", {".cache/ballast", ".local/share/ballast/tuning"}},
      {"Windows", {"Ballast/cache", "Ballast/tuning"}},
      {"macOS", {"Library/Caches/ballast", "Library/Application Support/ballast/tuning"}}};
  EXPECT_EQ(fs::path(found.at("folders").at("cache").get<std::string>()), folder / usual.at(this_system.name).first);
  EXPECT_EQ(fs::path(found.at("folders").at("tuning").get<std::string>()), folder / usual.at(this_system.name).second);
}

TEST_F(TheCommand, CheckProvesKernelsAndKeepsTheirPrograms) {
  at_home["BALLAST_LOG"] = "info";
  const Finished first = run_ballast(check_map, at_home), second = run_ballast(check_map, at_home);
  EXPECT_EQ(first.status + second.status, 0) << first.err << second.err;
  EXPECT_THAT(first.err, HasSubstr("building a program"));
  EXPECT_THAT(second.err, testing::Not(HasSubstr("building a program")));
}

TEST_F(TheCommand, CheckPassesTheCpuBackendsAndAPluginOfTheFirstAbi) {
  for (const std::string& backend : std::vector<std::string>{"system", test_library("plain_backend_1_0")})
    EXPECT_EQ(ballast_json({"check", "--backend", backend, "--precision", "s,d,c,z"}).at("passed"), true);
}

TEST_F(TheCommand, ACheckThatWasCutShortIsRepeatedByTheHelper) {
  const fs::path markers = folder / "checks";
  const ScopedVariables variables({{"BALLAST_CACHE_DIR", folder.string()}, {"BALLAST_LOG", "info"}});
  const auto has_marker = [&] {
    std::error_code gone;
    const fs::directory_iterator first(markers, gone);
    return first != fs::directory_iterator() && !File::to_read(*first).read().value_or("").empty();
  };
  const std::vector<std::string> run{installed("bin/ballast").string(), "run", "--backend=opencl",
                                     test_program("users_program")};
  const auto end = std::chrono::steady_clock::now() + std::chrono::minutes(5);
  while (!has_marker() && std::chrono::steady_clock::now() < end) {
    Child child(Command{.words = run});
    while (!has_marker() && std::chrono::steady_clock::now() < end)
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
    child.kill();
    child.wait();
    // The program ends a moment after the command that started it.
    std::this_thread::sleep_for(std::chrono::seconds(1));
  }
  ASSERT_TRUE(has_marker());
  const Finished finished = run_program(run, {{"BALLAST_STRICT", "1"}});
  EXPECT_EQ(finished.status, 0) << finished.err;
  EXPECT_THAT(finished.err, HasSubstr("repeating a self-check that did not end"));
  EXPECT_TRUE(fs::is_empty(markers));
}

TEST_F(TheCommand, BenchTimesTheDeviceBesideTheSystemsBlas) {
  const std::string peer = this_system.has_preloading ? "netlib" : "openblas";
  const json result = ballast_json({"bench", "dgemm", "--size", "64", "--seconds", "0", "--peers", peer});
  const json& row = result.at("groups").at(0).at("rows").at(0);
  EXPECT_EQ(row.at("ballast").at("outcome"), "right") << row;
  EXPECT_EQ(row.at("peers").at(0).at("outcome"), "right") << row;
}

TEST_F(TheCommand, TuneSavesAFileThatInfoThenUses) {
  // These parameters are so slow that the defaults are sure to beat them.
  write_file(folder / "slow.json",
             R"({"format": 1, "entries": [{"family": "map", "precision": "s", "variant": "standard",
                                      "parameters": {"group_size": 1, "unroll": 1, "vector_bytes": 4}}]})");
  const json tuned = ballast_json({"tune", "--family=map", "--precision=s", "--size=1000000", "--budget=0",
                                   "--time-limit=600", "--tuning-db", (folder / "slow.json").string()},
                                  at_home);
  const std::string file = tuned.at("output");
  EXPECT_THAT(file, testing::StartsWith(folder.string()));
  // On a busy machine the timings are too unstable to save, so another file takes that place.
  const bool is_unstable = tuned.at("results").at(0).at("unstable");
  ASSERT_EQ(fs::exists(file), !is_unstable);
  fs::create_directories(fs::path(file).parent_path());
  if (is_unstable) fs::copy_file(folder / "slow.json", file);
  EXPECT_THAT(run_ballast({"info"}, at_home).out, HasSubstr("tuned (" + file));
}

TEST_F(TheCommand, ReportWritesAFileWithoutTheUsersPaths) {
  const fs::path file = folder / "report.json";
  ballast_json({"report", "--family", "map", "--precision", "s", "--budget", "0", "--output", file.string()}, at_home);
  const std::string text = read_file(file);
  EXPECT_EQ(json::parse(text).at("/provenance/checks/map/passed"_json_pointer), true);
  EXPECT_EQ(json::parse(text).at("/provenance/timings/map/0/ballast/outcome"_json_pointer), "right");
  for (const char* part : {"Zoë", "Prögram"}) EXPECT_THAT(text, testing::Not(HasSubstr(part)));
}

TEST_F(TheCommand, CalibrateSavesTheCosts) {
  ballast_json({"calibrate"}, at_home);
  EXPECT_TRUE(json::parse(read_file(folder / this_system.data_folder / "costs.json")).is_object());
}

}  // namespace
}  // namespace ballast::test
