// No portable kernel has a data race, or touches a byte outside its buffers.
#include <gmock/gmock.h>

#include "backends/opencl/solvers/parameters.hpp"
#include "core/types.hpp"
#include "tests/support/files.hpp"
#include "tests/support/process.hpp"
#include "tuning_db/reader/parameters.hpp"

namespace ballast::test {
namespace {

using testing::HasSubstr;
using tuning::Family;

// Oclgrind cannot run all that the optimiser or the inliner makes of a kernel.
Finished watch(const std::vector<std::string>& arguments, const std::string& definitions = "",
               const std::string& program = "run_catalogue", const Variables& variables = {},
               const std::string& longest_group = "1024") {
  std::vector<std::string> command{BALLAST_OCLGRIND, "--data-races", "--uniform-writes", "--check-api"};
  command.insert(command.end(), {"--max-errors", "3", "--local-mem-size", "262144", "--max-wgsize", longest_group});
  command.insert(command.end(), {"--build-options", "-cl-opt-disable -Dalways_inline=unused " + definitions});
  command.push_back(built("tests/bin/" + program));
  command.insert(command.end(), arguments.begin(), arguments.end());
  return run_program(command, variables);
}

void expect_clean(std::string_view family, Type type, const std::string& setups, const std::string& depth) {
  const Finished run = watch({std::string(family), std::string(precision_name(type)), setups, depth});
  EXPECT_EQ(run.status, 0);
  EXPECT_EQ(run.err, "") << "in precision " << precision_name(type);
  EXPECT_THAT(run.out, testing::ContainsRegex("^[1-9][0-9]* calls on Oclgrind"));
}

std::string family_name(const testing::TestParamInfo<Family>& test) { return std::string(name_of(test.param)); }

class Oclgrind : public testing::TestWithParam<Family> {};
class LongOclgrind : public Oclgrind {};

TEST_P(Oclgrind, EachGenericKernelIsClean) { expect_clean(name_of(GetParam()), Type::float64, "generic", "kernels"); }

TEST_P(LongOclgrind, EachGenericCaseIsClean) { expect_clean(name_of(GetParam()), Type::complex64, "generic", "cases"); }

TEST_P(LongOclgrind, EachShippedKernelIsClean) {
  for (const Type type : all_precisions) {
    if (GetParam() != Family::block_solve || !is_half(type))
      expect_clean(name_of(GetParam()), type, "shipped", "kernels");
  }
}

INSTANTIATE_TEST_SUITE_P(Families, Oclgrind, testing::ValuesIn(tuning::all_families), family_name);
INSTANTIATE_TEST_SUITE_P(Families, LongOclgrind, testing::ValuesIn(tuning::all_families), family_name);

TEST(OclgrindVerifier, IsClean) { expect_clean("verifier", Type::complex64, "generic", "cases"); }

class LongOclgrindSolvers : public testing::TestWithParam<opencl::Stage> {};

TEST_P(LongOclgrindSolvers, EachStageIsClean) {
  for (const auto& [precision, source] : {std::pair("d", "portable"), {"c", "portable"}, {"d", "vendor-default"}}) {
    const TemporaryFolder cache;
    // The self-check's orders grow with the work-groups, and Oclgrind is slow.
    const Finished run = watch({std::string(name_of(GetParam())), precision, source}, "", "check_stage",
                               {{"BALLAST_CACHE_DIR", cache.path()}}, "64");
    EXPECT_EQ(run.err, "") << source << " in precision " << precision;
    EXPECT_THAT(run.out, testing::ContainsRegex("^passed on .*Oclgrind"));
  }
}

INSTANTIATE_TEST_SUITE_P(, LongOclgrindSolvers, testing::ValuesIn(opencl::all_stages),
                         [](const auto& test) { return std::string(name_of(test.param)); });

TEST(OclgrindHarness, SeesALostBarrier) {
  EXPECT_THAT(watch({"reduce", "d", "generic", "kernels"}, "-Dbarrier(fence)=").err, HasSubstr("data race"));
}

TEST(OclgrindHarness, SeesAnAccessOneBytePastTheEnd) {
  EXPECT_THAT(watch({"reduce", "d", "generic", "kernels", "1"}).err, HasSubstr("Invalid write"));
}

}  // namespace
}  // namespace ballast::test
