// LAPACK's testers, from Debian's liblapack-test, over reference LAPACK. They too exit with 0 when they fail.
#include <gmock/gmock.h>

#include "tests/suites/on_ballast.hpp"
#include "tests/support/files.hpp"
#include "tests/support/skip.hpp"

namespace ballast::test {
namespace {

std::string shipped_input(const std::string& name) { return read_file(debian_folder("lapack") / name); }

// dtest.in with only the paths for general and positive definite matrices.
std::string lu_and_cholesky_input() {
  const std::string input = shipped_input("dtest.in");
  return input.substr(0, input.find("\nDGE")) + "\nDGE 11\nDPO 9\n";
}

// One case of CTFSM reaches 29.6 of the shipped threshold of 30 without Ballast, so other rounding can tip it over.
std::string rfp_input(const std::string& precision) {
  std::string input = shipped_input(precision + "test_rfp.in");
  return precision == "c" ? input.replace(input.find("\n30.0"), 5, "\n32.0") : input;
}

class LapackTesters : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override { SKIP_UNLESS(exists(debian_folder("lapack") / "xlintstd"), "liblapack-test"); }

  static std::string pass(const std::string& backend, const std::string& tester, const std::string& input) {
    // The eigenvalue testers keep large arrays on the stack. Reference LAPACK lies in the testers' folder.
    const char* script = R"sh(ulimit -s "$(ulimit -H -s)"; LD_LIBRARY_PATH="${0%/*}:$LD_LIBRARY_PATH" exec "$0")sh";
    std::string output = output_on(backend, {"sh", "-c", script, debian_folder("lapack") / tester}, input);
    EXPECT_THAT(lines_matching(output, R"(failed|FAIL|[Ii]llegal|\*\*\*|INFO ?=)"), testing::IsEmpty())
        << tester << " on " << input.substr(0, input.find('\n'));
    EXPECT_THAT(output, testing::HasSubstr("End of tests"));
    return output;
  }

  // The routines and the drivers of each path.
  static void pass_lu_and_cholesky(const std::string& backend) {
    EXPECT_THAT(lines_matching(pass(backend, "xlintstd", lu_and_cholesky_input()), "passed the threshold"),
                testing::SizeIs(4));
  }
};
using LongLapackTesters = LapackTesters;
using LongLapackPaths = LapackTesters;

TEST_F(LapackTesters, LuAndCholeskyPassOnReference) { pass_lu_and_cholesky("reference"); }

TEST_F(LongLapackPaths, LuAndCholeskyPassOnOpencl) { pass_lu_and_cholesky("opencl"); }

TEST_P(LongLapackTesters, LinearEquationsPassOnReference) {
  const std::string& p = GetParam();
  pass("reference", "xlintst" + p, shipped_input(p + "test.in"));
  pass("reference", "xlintstrf" + p, rfp_input(p));
  const std::string mixed = p == "d" ? "ds" : "zc";
  if (p == "d" || p == "z") pass("reference", "xlintst" + mixed, shipped_input(mixed + "test.in"));
}

TEST_P(LongLapackTesters, EigenproblemsPassOnReference) {
  const std::string& p = GetParam();
  for (const std::string name : {"nep", "sep", "se2", "svd", "glm", "gqr", "gsv", "csd", "lse"}) {
    pass("reference", "xeigtst" + p, shipped_input(name + ".in"));
  }
  for (const std::string name : {"ec", "ed", "gg", "gd", "sb", "sg", "bb", "bal", "bak", "gbal", "gbak"}) {
    pass("reference", "xeigtst" + p, shipped_input(p + name + ".in"));
  }
}

INSTANTIATE_TEST_SUITE_P(Precision, LongLapackTesters, testing::Values("s", "d", "c", "z"),
                         [](const auto& precision) { return precision.param; });

}  // namespace
}  // namespace ballast::test
