// Netlib's BLAS and CBLAS testers, from Debian's libblas-test. They exit with 0 when they fail, so their lines count.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tests/suites/on_ballast.hpp"
#include "tests/support/conda.hpp"
#include "tests/support/files.hpp"
#include "tests/support/skip.hpp"

namespace ballast::test {
namespace {

enum class Sizes { as_shipped, up_to_65 };

// Lines with PASS from the Fortran and the CBLAS tester together. Those of all 24 testers add up to 582.
std::size_t expected_passes(char precision, int level) {
  constexpr std::array<std::size_t, 3> real{23, 82, 32};
  constexpr std::array<std::size_t, 3> complex{20, 87, 47};
  return (precision == 's' || precision == 'd' ? real : complex).at(level - 1);
}

std::string tester_input(const std::string& name, Sizes sizes) {
  std::string input = read_file(debian_folder("blas") / name);
  if (sizes == Sizes::as_shipped) return input;
  const std::size_t line = input.find('\n', input.find("NUMBER OF VALUES OF N")) + 1;
  return input.replace(line, input.find("VALUES OF N", line) - line, "1 7 16 33 64 65 ");
}

class BlasTesters : public testing::Test {
 protected:
  void SetUp() override { SKIP_UNLESS(exists(debian_folder("blas") / "xblat1d"), "libblas-test"); }

  static void pass(const std::string& backend, std::string_view precisions, std::initializer_list<int> levels,
                   Sizes sizes = Sizes::as_shipped) {
    for (const char p : precisions) {
      for (const int level : levels) {
        const auto run = [&](const std::string& tester, const std::string& input) {
          return output_on(backend, {debian_folder("blas") / tester}, level > 1 ? tester_input(input, sizes) : "");
        };
        const std::string output = run(fmt::format("xblat{}{}", level, p), fmt::format("{}blat{}.in", p, level)) +
                                   run(fmt::format("x{}cblat{}", p, level), fmt::format("{}in{}", p, level));
        EXPECT_THAT(lines_matching(output, R"(FAIL|FATAL|SUSPECT|ABANDON|\*\*\*\*\*)"), testing::IsEmpty());
        EXPECT_EQ(lines_matching(output, "PASS").size(), expected_passes(p, level)) << p << level;
      }
    }
  }
};
using LongBlasTesters = BlasTesters;

TEST_F(BlasTesters, PassOnReference) { pass("reference", "sdcz", {1, 2, 3}); }
TEST_F(BlasTesters, PassOnSystemInDouble) { pass("system", "d", {1, 2, 3}); }
TEST_F(LongBlasTesters, PassOnSystemInTheOtherPrecisions) { pass("system", "scz", {1, 2, 3}); }
TEST_F(BlasTesters, PassOnOpenclInDouble) { pass("opencl", "d", {1, 2, 3}); }

TEST_F(LongBlasTesters, PassOnMklAndBlis) {
  SKIP_UNLESS(has_program("micromamba"), "micromamba");
  for (const auto& [blas, description] : {std::pair{"mkl", "Math Kernel Library"}, {"blis", "BLIS 2."}}) {
    SCOPED_TRACE(blas);
    const ScopedVariables named(Variables{{"BALLAST_SYSTEM_BLAS", conda_python_on(blas) / "lib/libblas.so.3"}});
    EXPECT_THAT(run_program({built("bin/ballast"), "info", "--json"}).out, testing::HasSubstr(description));
    pass("system", "sdcz", {1, 2, 3});
  }
}

TEST_F(LongBlasTesters, PassOnIntegerProducts) {
  const ScopedVariables forced(Variables{{"BALLAST_INTEGER_DOUBLE", "on"}});
  pass("opencl", "dz", {3}, Sizes::up_to_65);
}

TEST_F(LongBlasTesters, PassOnOpenclInTheOtherPrecisions) { pass("opencl", "scz", {1, 2, 3}); }
TEST_F(LongBlasTesters, PassUpTo65OnReference) { pass("reference", "sdcz", {3}, Sizes::up_to_65); }
TEST_F(LongBlasTesters, PassUpTo65OnSystem) { pass("system", "sdcz", {3}, Sizes::up_to_65); }
TEST_F(LongBlasTesters, PassUpTo65OnOpencl) { pass("opencl", "sdcz", {3}, Sizes::up_to_65); }

}  // namespace
}  // namespace ballast::test
