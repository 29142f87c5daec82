#include "tests/tools/command.hpp"

#include "tests/support/opened_plugin.hpp"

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

TEST(Check, SaysThatAFamilyNeedsAnotherThatFailed) {
  const Finished finished = run_ballast({"check", "--family", "block_solve", "--precision", "d,h"},
                                        fault::preloading({{.effect = fault::Effect::fail_build, .kernel = "gemm"}}));
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.out, HasSubstr("d  not checked: it needs another family, which failed"));
  EXPECT_THAT(finished.out, HasSubstr("h  skipped: the device or the family lacks this precision"));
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

// Each process records a build once. So a program is new if the check itself, which comes last, built it from source.
TEST(Check, BuildsOnSpareCoresAndStillFindsAFaultItself) {
  const TemporaryFolder folder;
  Variables variables = fault::preloading({{.effect = fault::Effect::wrong_values,
                                            .defines = {"UNROLL=1", "REAL_BITS=32", "IS_COMPLEX=0", "HALF_FORMAT=0"}}},
                                          folder / "log");
  variables["LD_PRELOAD"] += ":" + built("tests/lib/libfour_cores.so").string();
  variables["BALLAST_CACHE_DIR"] = folder / "cache";
  const json stepped = ballast_json(
      {"check", "--family", "map,rank_update", "--precision", "s,h", "--tuning-db", odd_map_tuning(folder)}, 1,
      variables);
  ASSERT_EQ(stepped.at("fallbacks").size(), 1U);
  EXPECT_EQ(stepped["fallbacks"][0].at("from"), "tuned");
  std::map<std::string, bool> was_cached;
  for (const fault::Record& record : fault::read_records(folder / "log")) {
    if (record.is_build() && !record.defines("UNROLL=1")) was_cached[record.options] = record.from_binary;
  }
  EXPECT_THAT(was_cached,
              testing::AllOf(testing::SizeIs(testing::Ge(3)), testing::Each(testing::Pair(testing::_, true))));
}

TEST(Check, RefusesAPartThatDoesNotExist) {
  const OpenedPlugin plugin(plugin_file("opencl"));
  for (const auto& [part, parts] : {std::pair{0, 0}, {2, 2}, {-1, 2}}) {
    const json request{{"request", "check"}, {"family", "map"}, {"part", part}, {"parts", parts}};
    EXPECT_THAT([&] { std::ignore = plugin.control(request); },
                testing::ThrowsMessage<std::exception>(HasSubstr("there is no part")));
  }
}

void expect_failure(const std::vector<std::string>& line, const std::string& cause, const Variables& variables = {}) {
  const json result = ballast_json(line, 1, variables);
  EXPECT_EQ(result.at("passed"), false) << cause;
  EXPECT_THAT(result.value("error", ""), HasSubstr(cause));
}

std::string file_with(const std::string& entries) { return R"({"format": 1, "entries": [)" + entries + "]}"; }

const std::string map_entry = R"({"family": "map", "precision": "s", "variant": "standard"})";
const std::string foreign_entry = R"({"device": {"name": "Z9001"}, "family": "map", "variant": "standard"})";

TEST(Check, FailsOnATuningFileThatIsRefusedOrMatchesNothing) {
  const TemporaryFolder folder;
  const std::string file = folder / "mine.json";
  const std::vector<std::pair<std::string, std::string>> causes{
      {map_entry + ",", "trailing comma"},
      {map_entry + R"(, {"family": "gem", "variant": "portable"})", "entry 2 is skipped"},
      {foreign_entry, R"(entries for name "z9001")"},
      {"", "no entry in"},
      {R"({"family": "map", "shape": "skinny", "variant": "standard"})", "no entry in"},
      {R"({"family": "map", "precision": "c", "variant": "standard"})", "it has entries for map c"}};
  for (const auto& [entries, cause] : causes) {
    write_file(file, file_with(entries));
    expect_failure({"check", "--family", "map", "--precision", "s", "--tuning-db", file}, cause);
  }
  const std::vector<std::string> line{"check", "--family", "map", "--precision", "s"};
  expect_failure(line, "it has entries for map c", {{"BALLAST_TUNING_DB", folder.path()}});
  expect_failure(line, "No such file", {{"BALLAST_TUNING_DB", folder / "absent.json"}});
}

TEST(Check, AllowsEntriesForOtherDevicesButNoDamageInTheUsersFolder) {
  const TemporaryFolder home;
  const std::filesystem::path own = home / "ballast/tuning";
  std::filesystem::create_directories(own);
  write_file(own / "other.json", file_with(foreign_entry));
  write_file(home / "given.json", file_with(map_entry + "," + foreign_entry));
  const std::vector<std::string> line{"check",       "--family",         "map", "--precision", "s",
                                      "--tuning-db", home / "given.json"};
  const Variables variables{{"XDG_DATA_HOME", home.path()}};
  const Finished passed = run_ballast(line, variables);
  EXPECT_EQ(passed.status, 0) << passed.err;
  EXPECT_THAT(passed.out,
              testing::AllOf(HasSubstr("passed  tuned"), HasSubstr("not checked: the tuning entries for name")));
  write_file(own / "other.json", "{");
  expect_failure(line, "other.json is ignored", variables);
}

TEST(Check, FailsWhenAllIsSkipped) {
  expect_failure({"check", "--precision", "d"}, "nothing was checked", fault::preloading({}, {}, {.no_float64 = true}));
}

TEST(Command, ProvesAndMeasuresNothingOnAnotherDeviceOrWithoutItsTuningFile) {
  const TemporaryFolder folder;
  write_file(folder / "comma.json", file_with(map_entry + ","));
  write_file(folder / "foreign.json", file_with(foreign_entry));
  const std::string plugin = built("lib/ballast/libballast_opencl.so");
  const std::vector<std::vector<std::string>> commands{{"check"}, {"check", "--backend", plugin}, {"bench"}, {"tune"}};
  const auto with = [](std::vector<std::string> line, const std::string& flag, const std::string& value) {
    line.insert(line.end(), {flag, value});
    return line;
  };
  for (const auto& command : commands) {
    expect_failure(with(command, "--device", "Z9001"), "matches no device");
    expect_failure(with(command, "--tuning-db", folder / "comma.json"), "trailing comma");
  }
  expect_failure({"bench", "--tuning-db", folder / "foreign.json"}, "no entry in");
  expect_failure({"check", "--backend", "reference", "--device", "gpu"}, "matches no device");
  expect_failure({"check", "--backend", "reference", "--tuning-db", folder / "comma.json"}, "reads no tuning file");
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
