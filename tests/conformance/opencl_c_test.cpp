// Every portable program is OpenCL C 1.2, by a compiler that is no driver's.
#include <gmock/gmock.h>

#include <set>
#include <sstream>

#include "backends/opencl/proof/verify/sums.hpp"
#include "backends/opencl/solvers/parameters.hpp"
#include "tests/conformance/catalogue.hpp"
#include "tests/support/process.hpp"

namespace ballast::test {
namespace {

using testing::HasSubstr;

// These are core OpenCL C, but clang 14 declares them only with cl_khr_fp16.
constexpr const char* half_built_ins =
    "float __attribute__((overloadable)) vload_half(size_t, const private half*);"
    "void __attribute__((overloadable)) vstore_half_rte(float, size_t, private half*);\n";

// Gives the compiler's complaints. No extension is on offer but fp64, and that only if asked for.
std::string complaints(const std::string& source, const std::string& options, bool float64) {
  std::istringstream words(fmt::format(
      "-x cl -target spir64 -fsyntax-only -Wall -Wextra -Wno-unused-parameter -Werror -Xclang -cl-ext=-all{} {} -",
      float64 ? ",+cl_khr_fp64" : "", options));
  std::vector<std::string> command{BALLAST_CLANG};
  for (std::string word; words >> word;) command.push_back(word);
  const Finished clang = run_program(command, {}, half_built_ins + source);
  return clang.status == 0 ? clang.err : fmt::format("status {}: {}", clang.status, clang.err);
}

void expect_conforms(const opencl::Program& program, bool float64) {
  ASSERT_THAT(program.options(), HasSubstr("-cl-std=CL1.2"));
  const std::string source = program.source();
  EXPECT_THAT(source, testing::Not(testing::ContainsRegex("asm( volatile)? ?\\(")));
  EXPECT_EQ(complaints(source, program.options(), float64), "") << program.options();
}

class OpenClC : public testing::TestWithParam<opencl::Family> {};

using LongOpenClC = OpenClC;

void expect_programs_conform(opencl::Family family, std::initializer_list<Type> types) {
  std::set<std::pair<opencl::Program, bool>> programs;
  for (const Type type : types) {
    for (const test::Setup& setup : shipped_setups(family, type)) {
      for (const Case& one : cases_of(setup)) {
        // dsdot is the one routine on floats that needs doubles.
        const bool float64 = needs_float64(type) || needs_float64(one.call.accumulator);
        for (const opencl::Step& step : plan_case(setup, one.call, one.path).steps) {
          if (step.choice.family == setup.family) programs.emplace(step.launch.program, float64);
        }
      }
    }
  }
  ASSERT_GE(programs.size(), types.size());
  for (const auto& [program, float64] : programs) {
    expect_conforms(program, float64);
    if (testing::Test::HasFailure()) return;  // the next hundred would say the same
  }
}

TEST_P(OpenClC, EveryProgramBuildsWithoutAWarning) {
  expect_programs_conform(GetParam(), {Type::float32, Type::complex128});
}

TEST_P(LongOpenClC, EveryProgramBuildsInTheOtherPrecisions) {
  expect_programs_conform(GetParam(), {Type::float64, Type::complex64, Type::float16, Type::bfloat16});
}

const auto name_of_family = [](const auto& test) { return std::string(name_of(test.param)); };
INSTANTIATE_TEST_SUITE_P(Families, OpenClC, testing::ValuesIn(tuning::all_families), name_of_family);
INSTANTIATE_TEST_SUITE_P(Families, LongOpenClC, testing::ValuesIn(tuning::all_families), name_of_family);

TEST(OpenClCVerifier, BuildsWithoutAWarning) {
  for (const Type type : all_precisions) expect_conforms(opencl::verifier_program(type), needs_float64(type));
}

TEST(OpenClCSolvers, BuildWithoutAWarning) {
  using enum opencl::SolverSource;
  const opencl::DeviceInfo gpu{.identity = {.kind = DeviceKind::gpu},
                               .max_group_size = 256,
                               .max_group_extents = {256, 1, 1},
                               .local_memory_bytes = 32768};
  for (const opencl::SolverSource source : {vectors, lu, lu_panel, cholesky, qr, qr_panel, reduction, roots}) {
    for (const Type type : blas_types) {
      const opencl::KernelLimits limits = opencl::solver_rungs(gpu, type).front().limits;
      expect_conforms(opencl::solver_program({source, "", limits.widest_panel}, type, limits), needs_float64(type));
    }
  }
}

TEST(OpenClCHarness, RefusesWhatHasBrokenOtherLibraries) {
  const auto complaints_of = [](const std::string& body) {
    return complaints("kernel void k(global float* x, global const float* y) {" + body + "}", "-cl-std=CL1.2", false);
  };
  EXPECT_EQ(complaints_of("x[0] = y[0] * 0.5f;"), "");
  EXPECT_THAT(complaints_of("x[0] = y[0] * 0.5;"), HasSubstr("double"));
  EXPECT_THAT(complaints_of("double sum = y[0]; x[0] = sum;"), HasSubstr("double"));
  EXPECT_THAT(complaints_of("if (y[0] > 0) { local float t[4]; t[0] = 1; x[0] = t[0]; }"), HasSubstr("scope"));
  EXPECT_THAT(complaints_of("global float* z = y; x[0] = z[0];"), HasSubstr("discards qualifiers"));
}

}  // namespace
}  // namespace ballast::test
