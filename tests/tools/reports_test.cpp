// What `ballast run` reports of a program's processes.
#include <set>

#include "tests/tools/command.hpp"

namespace ballast::test {
namespace {

class RunReports : public testing::Test {
 protected:
  Finished run_forking(const std::string& backend, const std::string& ending, const Variables& variables = {},
                       const std::string& file = "sum") {
    Finished finished = run_ballast({"run", "--backend", backend, "--summary", "--report", folder / file, "--",
                                     built("tests/bin/forking_client"), ending},
                                    variables);
    EXPECT_EQ(finished.status, 0) << finished.err;
    return finished;
  }

  [[nodiscard]] json sum() const { return json::parse(read_file(folder / "sum")); }

  TemporaryFolder folder;
};

TEST_F(RunReports, CountAChildHoweverItEnds) {
  const std::map<std::string, int> endings{{"return", 4}, {"_exit", 4}, {"term", 4},       {"kill", 4},
                                           {"exec", 5},   {"idle", 2},  {"small-files", 4}};
  for (const auto& [ending, calls] : endings) {
    run_forking("reference", ending);
    EXPECT_EQ(sum().at("calls").at("reference"), calls) << ending;
    EXPECT_EQ(sum().at("routines").at(0).at("calls"), calls) << ending;
  }
}

TEST_F(RunReports, GiveEachProcessThatCalledItsOwnFile) {
  for (const auto& [ending, expected] : std::map<std::string, std::multiset<int>>{{"exec", {2, 3}}, {"idle", {2}}}) {
    create_directory(folder / ending);
    run_forking("reference", ending, {}, ending + "/%p.json");
    std::multiset<int> calls;
    for (const auto& file : std::filesystem::directory_iterator(folder / ending))
      calls.insert(json::parse(read_file(file)).at("calls").at("reference").get<int>());
    EXPECT_EQ(calls, expected);
  }
}

TEST_F(RunReports, ShowThatAKilledChildLeftTheDevice) {
  const Finished finished = run_forking("opencl", "term");
  const json calls = sum().at("calls");
  EXPECT_EQ(calls.at("opencl"), 2);
  EXPECT_EQ(calls.at("system").get<int>() + calls.at("reference").get<int>(), 2);
  EXPECT_THAT(finished.err, HasSubstr(" 2  the named backend did not run them"));
  EXPECT_THAT(finished.err, testing::ContainsRegex("Fallback: [^\n]*fork"));
}

TEST_F(RunReports, SayWhyCallsStayedOnTheCpu) {
  EXPECT_THAT(run_forking("auto", "_exit").err, testing::ContainsRegex("Why calls stayed on the CPU\n +4  too small"));
  EXPECT_THAT(run_forking("reference", "_exit").err, HasSubstr("The backend reference was named"));
}

TEST_F(RunReports, ListEachReasonAndThenTheRest) {
  write_file(folder / "part", R"({"calls": {"system": 10}, "stayed_on_cpu": [{"reason": "no device", "calls": 3}]})");
  const char* const leave_two = R"sh(for name in 1 2; do cp "$0" "$(dirname "$BALLAST_REPORT")/$name"; done)sh";
  EXPECT_THAT(run_ballast({"run", "--summary", "--", "sh", "-c", leave_two, folder / "part"}).err,
              testing::ContainsRegex(" 6  no device\n +14  too small or memory-bound\n"));
}

TEST_F(RunReports, AddUpThroughANestedRun) {
  const Finished finished = run_ballast({"run", "--report", folder / "sum", "--", built("bin/ballast"), "run",
                                         "--backend", "reference", "--", built("tests/bin/forking_client"), "kill"});
  EXPECT_EQ(sum().at("calls").at("reference"), 4) << finished.err;
}

}  // namespace
}  // namespace ballast::test
