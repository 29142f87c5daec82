// LAPACK's own testers over each solver. Only the LAPACK names are preloaded, so the testers judge with Netlib's BLAS.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "core/os/process.hpp"
#include "tests/support/files.hpp"
#include "tests/support/process.hpp"
#include "tests/support/skip.hpp"

namespace ballast::test {
namespace {

struct Trial {
  std::string backend;
  char precision;
  std::vector<int> orders{0, 1, 2, 3, 5, 10};
  bool by_integers = false;
};

class SolverTesters : public testing::TestWithParam<Trial> {
 protected:
  void SetUp() override { SKIP_UNLESS(exists(testers / "xlintstd"), "liblapack-test"); }

  // Passes if the tester does, and the backend computed these routines and all others that it was asked for.
  void expect_pass(const std::string& tester, const std::string& input, const std::string& real_routines,
                   const std::string& complex_routines) const {
    const TemporaryFolder folder;
    // The eigenvalue testers keep large arrays on the stack.
    const Finished run =
        run_program({"sh", "-c", R"sh(ulimit -s "$(ulimit -H -s)"; LD_PRELOAD="$1" exec "$0")sh",
                     testers / (tester + trial.precision), built("lib/ballast/preload/libballast_lapack.so")},
                    {{"BALLAST_BACKEND", trial.backend},
                     {"BALLAST_REPORT", folder / "report.json"},
                     {"BALLAST_STRICT", "1"},
                     {"BALLAST_INTEGER_DOUBLE", trial.by_integers ? "on" : "off"},
                     {"LD_LIBRARY_PATH",
                      fmt::format("{0}:{0}/../blas:{1}", testers.string(), variable("LD_LIBRARY_PATH").value_or(""))}},
                    input);
    ASSERT_EQ(run.status, 0) << run.out << run.err;
    EXPECT_THAT(run.out, testing::ContainsRegex("passed the threshold.*End of tests"));
    EXPECT_THAT(run.out, testing::Not(testing::ContainsRegex("fail|[Ii]llegal|\\*\\*\\*|INFO ?=")));

    const auto report = nlohmann::json::parse(read_file(folder / "report.json"));
    EXPECT_EQ(report.at("fallbacks"), nlohmann::json::array());
    EXPECT_EQ(report.at("integer_double").empty(), !trial.by_integers);
    std::set<std::string> computed;
    for (const auto& entry : report.at("routines")) {
      EXPECT_EQ(entry.at("backend"), trial.backend) << entry;
      computed.insert(entry.at("routine").get<std::string>());
    }
    std::istringstream stems(trial.precision == 's' || trial.precision == 'd' ? real_routines : complex_routines);
    for (std::string stem; stems >> stem;) EXPECT_THAT(computed, testing::Contains(trial.precision + stem));
  }

  const std::filesystem::path testers = "/usr/lib/" BALLAST_LIBRARY_ARCHITECTURE "/lapack";
  const Trial& trial = GetParam();
  const char letter = static_cast<char>(std::toupper(trial.precision));
  const std::string orders = fmt::format("{}\n{}\n", trial.orders.size(), fmt::join(trial.orders, " "));
};

TEST_P(SolverTesters, LinearEquationsPass) {
  const std::string both = "getrf getrs gesv getri gecon potrf potrs posv potri pocon trtrs trtri geqrf gels gelsd ";
  expect_pass("xlintst",
              fmt::format("Linear\n{1}{1}2\n1 5\n1\n3\n0\n1\n50\n30.0\nT\nT\nT\n"
                          "{0}GE 11\n{0}PO 9\n{0}TR 18\n{0}QR 8\n{0}LS 6\n",
                          letter, orders),
              both + "orgqr ormqr", both + "ungqr unmqr");
}

// LAPACK's own input leaves out matrices of type 9 too.
TEST_P(SolverTesters, EigenproblemsPass) {
  expect_pass("xeigtst",
              fmt::format("SEP\n{}1\n3\n2\n0\n50.0\nF\nT\nT\n1\nSEP 20\n"
                          "1 2 3 4 5 6 7 8 10 11 12 13 14 15 16 17 18 19 20 21\n",
                          orders),
              "syev syevd syevr", "heev heevd heevr");
}

TEST_P(SolverTesters, GeneralisedEigenproblemsPass) {
  expect_pass("xeigtst", fmt::format("{0}SG\n{1}1\n3\n2\n1\n20.0\nT\nT\nT\n1\n{0}SG 21\n", letter, orders),
              "sygv sygvd", "hegv hegvd");
}

TEST_P(SolverTesters, SingularValuesPass) {
  const int order = trial.orders.back();
  expect_pass("xeigtst",
              fmt::format("SVD\n7\n0 1 2 3 {0} {1} {0}\n1 1 1 3 {0} {0} {1}\n1\n3\n2\n0\n2\n50.0\nF\nT\nT\n1\nSVD 16\n",
                          order, order / 2),
              "gesvd gesdd", "gesvd gesdd");
}

// With 50, the orders are those of LAPACK's own input.
std::vector<Trial> long_trials() {
  std::vector<Trial> trials;
  for (const char* backend : {"reference", "opencl"}) {
    for (const char precision : {'s', 'd', 'c', 'z'}) trials.push_back({backend, precision, {0, 1, 2, 3, 5, 10, 50}});
  }
  for (const char precision : {'d', 'z'}) trials.push_back({"opencl", precision, {3, 10, 50}, true});
  return trials;
}

const auto trial_name = [](const auto& test) {
  return (test.param.by_integers ? "integers" : test.param.backend) + '_' + test.param.precision;
};
INSTANTIATE_TEST_SUITE_P(, SolverTesters, testing::Values(Trial{"opencl", 'd'}, Trial{"reference", 'c'}), trial_name);
INSTANTIATE_TEST_SUITE_P(Long, SolverTesters, testing::ValuesIn(long_trials()), trial_name);

}  // namespace
}  // namespace ballast::test
