// ballast check --backend
#include "tests/tools/command.hpp"

namespace ballast::test {
namespace {

// The checks that a plugin fails, with their causes.
std::map<std::string, std::string> failures_of(const std::string& backend, const Variables& variables = {}) {
  const Finished finished = run_ballast({"check", "--backend", backend, "--precision", "d,c,h", "--json"}, variables);
  const json result = json::parse(finished.out);
  std::map<std::string, std::string> failures;
  for (const json& check : result.at("checks")) {
    if (!check.at("passed")) failures[check.at("name")] = check.at("detail");
  }
  EXPECT_EQ(result.at("passed"), failures.empty());
  EXPECT_EQ(finished.status, failures.empty() ? 0 : 1);
  return failures;
}

TEST(Conformance, TheCpuBackendsAndAPluginOfTheFirstAbiPass) {
  for (const std::string backend : {"reference", "System"}) EXPECT_THAT(failures_of(backend), testing::IsEmpty());
  EXPECT_THAT(failures_of(built("tests/lib/libplain_backend_1_0.so")), testing::IsEmpty());
}

TEST(LongConformance, TheOpenclPluginAndLibballastPass) {
  for (const char* file : {"lib/ballast/libballast_opencl.so", "lib/libballast.so"})
    EXPECT_THAT(failures_of(built(file)), testing::IsEmpty());
}

TEST(Conformance, NamesWhatAPluginGetsWrong) {
  const std::vector<std::array<std::string, 3>> faults{{"null_entry", "table", "null entry"},
                                                       {"newer_major", "table", "major ABI version is 2"},
                                                       {"open_fails", "open and close", "no licence"},
                                                       {"fails", "results in d", "run gives status 3"},
                                                       {"ignores_beta", "results in c", "element ("},
                                                       {"rounds_alpha", "results in d", "full mantissa in alpha"},
                                                       {"crashes", "threads", "crashes its process"},
                                                       {"exits", "results in h", "ends its process"},
                                                       {"trusts_calls", "malformed calls", "with no descriptor"},
                                                       {"trusts_calls", "other ABI versions", "an unknown field"}};
  for (const auto& [behaviour, check, cause] : faults) {
    EXPECT_THAT(failures_of(built("tests/lib/libfake_plugin.so"), {{"FAKE_PLUGIN", behaviour}})[check],
                HasSubstr(cause))
        << behaviour;
  }
}

TEST(Conformance, SaysWhyAFileIsNoPlugin) {
  EXPECT_THAT(failures_of(built("lib/ballast/preload/libballast_blas64.so"))["table"],
              HasSubstr("has no ballast_plugin_entry"));
  const Finished absent = run_ballast({"check", "--backend", "absent.so"});
  EXPECT_EQ(absent.status, 2);
  EXPECT_THAT(absent.err, HasSubstr("there is no file"));
}

}  // namespace
}  // namespace ballast::test
