// NumPy's and SciPy's own tests, from Debian's packages, which use libblas.so.3.
#include <gmock/gmock.h>

#include "tests/suites/on_ballast.hpp"
#include "tests/support/skip.hpp"

namespace ballast::test {
namespace {

class Python : public testing::Test {
 protected:
  static constexpr const char* python = "/usr/bin/python3";

  void SetUp() override {
    SKIP_UNLESS(run_program({python, "-c", "import hypothesis, pytest, scipy"}).status == 0,
                "python3-scipy, python3-pytest and python3-hypothesis");
  }

  // pytest's status is not 0 if a test fails, or if it finds none.
  static void pass(const std::string& backend, const std::vector<std::string>& modules) {
    std::vector<std::string> command{python, "-B", "-m", "pytest", "-q", "-p", "no:cacheprovider", "--pyargs"};
    command.insert(command.end(), modules.begin(), modules.end());
    EXPECT_THAT(output_on(backend, command), testing::ContainsRegex("[0-9]{3} passed"));
  }
};
using LongPython = Python;

TEST_F(Python, LargeFactorisationsRunOnOpencl) {
  EXPECT_THAT(
      lines_matching(output_on("opencl", {python, BALLAST_SOURCE_DIR "/tests/suites/factorisations.py"}), "good"),
      testing::SizeIs(4));
}

TEST_F(LongPython, NumpyLinalgPassesOnAuto) { pass("auto", {"numpy.linalg"}); }
TEST_F(LongPython, ScipyLinalgPassesOnAuto) { pass("auto", {"scipy.linalg"}); }
TEST_F(LongPython, ScipyBlasPassesOnOpencl) {
  pass("opencl",
       {"scipy.linalg.tests.test_blas", "scipy.linalg.tests.test_fblas", "scipy.linalg.tests.test_cython_blas"});
}

}  // namespace
}  // namespace ballast::test
