// Every default program compiles for AMD's and Intel's GPUs, and the matrix units' programs for NVIDIA's.
// With --gtest_output=xml, each test records the registers and the occupancy of each set of parameters.
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <sstream>

#include "backends/opencl/proof/verify/sums.hpp"
#include "backends/opencl/solvers/parameters.hpp"
#include "tests/conformance/catalogue.hpp"
#include "tests/conformance/vendor_compilers.hpp"
#include "tests/support/conda.hpp"
#include "tests/support/paper_gpus.hpp"
#include "tests/support/skip.hpp"

namespace ballast::test {
namespace {

using opencl::Program;
using Compiler = std::function<Compiled(const Program&)>;

// Debian's are older than gfx942, gfx1100 and gfx1200.
const std::string debian_rocm_libraries = "/usr/lib/" BALLAST_LIBRARY_ARCHITECTURE "/amdgcn/bitcode";

constexpr const char* nvidia_tools = "clang-22, libclc-15 and the CUDA toolkit";
bool can_compile_for_nvidia() {
  return has_program("clang-22") && has_program("ptxas") && std::filesystem::exists("/usr/lib/clc");
}

bool uses_units(const test::Setup& setup) {
  const opencl::Parameters& parameters = setup.parameters;
  return parameters.variant.ends_with("_units") || (parameters.variant == "integer" && parameters["instruction"] == 2);
}

// The integer variant also has a program without the tile loop.
bool has_tile_loop(const Program& program) { return program.options().find("STAGES") != std::string::npos; }

long most_spills(const test::Setup& setup, const Program& program) {
  const tuning::Vendor vendor = setup.device.identity.vendor;
  // A work-item has few registers on Intel, where trsv's kernel spills some.
  if (!setup.is_first_choice || (vendor == tuning::Vendor::intel && !(uses_units(setup) && has_tile_loop(program))))
    return std::numeric_limits<long>::max();
  // Clang is not NVIDIA's own front end, so its count of bytes is an estimate.
  return vendor == tuning::Vendor::nvidia ? 32 : 0;
}

// A lone wave leaves its unit idle at each barrier. That matters most in the tile loops, which are bound by arithmetic.
long least_occupancy(const test::Setup& setup, const Program& program) {
  // A card without dot products of bytes will not choose the integer products.
  const bool lacks_dots = program.options().find("DOT_INSTRUCTION=1") != std::string::npos;
  return setup.is_first_choice && has_tile_loop(program) && !lacks_dots ? 2 : 1;
}

// `instruction` is part of the name of the matrix units' instructions.
void expect_compiled(const Compiler& compile, const test::Setup& setup, std::string_view instruction,
                     std::set<Program>& done) {
  long registers = 0;
  std::set<long> occupancies;
  for (const Program& program : programs_of(setup)) {
    if (!done.insert(program).second) continue;
    // dsdot is the one routine on floats that needs doubles.
    if (!setup.device.has_float64 && program.options().find("SUMS_IN_DOUBLE=1") != std::string::npos) continue;
    SCOPED_TRACE(fmt::format("{} {}", name_of(setup.family->id()), program.options()));
    const Compiled compiled = compile(program);
    ASSERT_EQ(compiled.errors, "");
    EXPECT_LE(compiled.spills, most_spills(setup, program));
    if (compiled.occupancy) {
      EXPECT_GE(*compiled.occupancy, least_occupancy(setup, program));
      occupancies.insert(*compiled.occupancy);
    }
    registers = std::max(registers, compiled.registers);
    if (uses_units(setup) && has_tile_loop(program)) {
      EXPECT_NE(compiled.assembly.find(instruction), std::string::npos);
    }
  }
  testing::Test::RecordProperty(
      fmt::format("{} {} {}", name_of(setup.family->id()), precision_name(setup.type), to_text(setup.parameters)),
      fmt::format("{} registers, occupancy {}", registers, occupancies));
}

void expect_solvers_compiled(const Compiler& compile, const opencl::DeviceInfo& device, Type type) {
  using enum opencl::SolverSource;
  for (const opencl::SolverParameters& rung : opencl::solver_rungs(device, type)) {
    std::set<Program> programs;
    for (const opencl::SolverSource source : {vectors, lu, cholesky, qr, reduction})
      programs.insert(opencl::solver_program({source}, type, rung.limits));
    if (!is_complex(type)) programs.insert(opencl::solver_program({roots}, type, rung.limits));
    for (int width = opencl::KernelLimits::narrowest_panel; width <= rung.limits.widest_panel; width *= 2) {
      for (const opencl::SolverSource source : {lu_panel, qr_panel})
        programs.insert(opencl::solver_program({source, "", width}, type, rung.limits));
    }
    // A strip of complex doubles does not fit the registers, and on Intel none does.
    const bool may_spill = rung.source == tuning::Source::portable || type == Type::complex128 ||
                           device.identity.vendor == tuning::Vendor::intel;
    for (const Program& program : programs) {
      const Compiled compiled = compile(program);
      EXPECT_EQ(compiled.errors, "") << program.options();
      EXPECT_TRUE(compiled.spills == 0 || may_spill) << compiled.spills << " spills with " << program.options();
    }
  }
}

void expect_all_compiled(const Compiler& compile, const opencl::DeviceInfo& device, std::string_view instruction) {
  std::set<Program> done;
  for (const Type type : all_precisions) {
    for (const opencl::Family family : tuning::all_families) {
      for (const test::Setup& setup : default_setups(device, family, type)) {
        expect_compiled(compile, setup, instruction, done);
      }
    }
    if (!device.computes_in(type)) continue;
    EXPECT_EQ(compile(opencl::verifier_program(type)).errors, "");
    if (!is_half(type)) expect_solvers_compiled(compile, device, type);
  }
  EXPECT_GT(done.size(), 100U);
}

void expect_compiled_for_amd(const std::string& architecture, const std::string& libraries) {
  expect_all_compiled([&](const Program& program) { return compile_for_amd(program, architecture, libraries); },
                      gpu_of(architecture), architecture.starts_with("gfx9") ? "v_mfma" : "v_wmma");
}

TEST(Amd, EveryDefaultCompilesForGfx1010) {
  SKIP_UNLESS(has_program("clang-22") && std::filesystem::exists(debian_rocm_libraries),
              "clang-22 and rocm-device-libs");
  expect_compiled_for_amd("gfx1010", debian_rocm_libraries);
}

struct Dialect {
  std::string_view kernel_start, name_end;
  std::function<bool(const std::string&)> computes_a_double;
};

// Consumer cards run doubles at as little as 1/64 of the rate, so only alpha, beta and the recomputing may use any.
void expect_few_double_operations(const Compiler& compile, const std::string& architecture, const Dialect& dialect,
                                  const std::string& byte_product, int least_products) {
  const std::vector<test::Setup> setups = default_setups(gpu_of(architecture), opencl::Family::gemm, Type::float64);
  const auto setup = std::ranges::find_if(
      setups, [](const test::Setup& one) { return one.parameters.variant == "integer" && one.is_first_choice; });
  std::map<std::string, int> doubles;
  int byte_products = 0;
  for (const Program& program : programs_of(*setup)) {
    std::istringstream lines(compile(program).assembly);
    std::string kernel;
    for (std::string line; std::getline(lines, line);) {
      if (line.starts_with(std::string(dialect.kernel_start) + "integer_"))
        doubles[kernel = line.substr(0, line.find(dialect.name_end)).substr(dialect.kernel_start.size())] = 0;
      if (kernel.empty()) continue;
      if (dialect.computes_a_double(line)) ++doubles.at(kernel);
      if (line.starts_with('\t' + byte_product)) ++byte_products;
    }
  }
  using testing::Pair;
  EXPECT_THAT(doubles, testing::ElementsAre(Pair("integer_balance", 0), Pair("integer_finish", testing::Le(3)),
                                            Pair("integer_judge", 0), Pair("integer_product", 0),
                                            Pair("integer_recompute", testing::Ge(16)), Pair("integer_split", 0)));
  EXPECT_GE(byte_products, least_products);
}

TEST(Amd, IntegerProductsHaveAlmostNoDoubleOperations) {
  SKIP_UNLESS(has_program("clang-22") && std::filesystem::exists(debian_rocm_libraries),
              "clang-22 and rocm-device-libs");
  const auto computes = [](const std::string& line) {
    return line.starts_with("\tv_") && line.find("_f64") != std::string::npos;
  };
  expect_few_double_operations(
      [](const Program& program) { return compile_for_amd(program, "gfx1030", debian_rocm_libraries); }, "gfx1030",
      {"", ":", computes}, "v_dot4", 128);
}

TEST(LongGeForce, IntegerProductsHaveAlmostNoDoubleOperations) {
  SKIP_UNLESS(can_compile_for_nvidia(), nvidia_tools);
  // Clang moves and selects doubles as .b64, so only arithmetic, comparisons and conversions name the type.
  const auto computes = [](const std::string& line) { return line.find(".f64") != std::string::npos; };
  expect_few_double_operations([](const Program& program) { return compile_for_nvidia(program, "sm_89"); }, "sm_89",
                               {".visible .entry ", "(", computes}, "mma.sync", 64);
}

class LongAmd : public testing::TestWithParam<std::string> {};

TEST_P(LongAmd, EveryDefaultCompiles) {
  SKIP_UNLESS(has_program("clang-22") && has_program("micromamba"), "clang-22 and micromamba");
  expect_compiled_for_amd(GetParam(),
                          conda_environment("rocm", {"--no-deps", "rocm-device-libs=6.4.3"}) / "lib/amdgcn/bitcode");
}

class LongIntel : public testing::TestWithParam<std::string> {};

TEST_P(LongIntel, EveryDefaultCompiles) {
  SKIP_UNLESS(has_program("ocloc"), "intel-opencl-icd");
  opencl::DeviceInfo device = gpu_of(GetParam() == "dg2" ? "xmx8" : GetParam() == "pvc" ? "xmx16" : "");
  device.has_float64 = GetParam() == "pvc";
  expect_all_compiled([&](const Program& program) { return compile_for_intel(program, GetParam()); }, device, "dpas");
}

class LongNvidia : public testing::TestWithParam<std::string> {};

TEST_P(LongNvidia, TheMatrixUnitsAssemble) {
  SKIP_UNLESS(can_compile_for_nvidia(), nvidia_tools);
  const auto compile = [&](const Program& program) { return compile_for_nvidia(program, GetParam()); };
  std::set<Program> done;
  for (const Type type : all_precisions) {
    for (const test::Setup& setup : default_setups(gpu_of(GetParam()), opencl::Family::gemm, type)) {
      if (uses_units(setup)) expect_compiled(compile, setup, "mma.sync", done);
    }
  }
  EXPECT_FALSE(done.empty());
}

const auto target_name = [](const auto& test) { return test.param; };
INSTANTIATE_TEST_SUITE_P(, LongAmd,
                         testing::Values("gfx900", "gfx906", "gfx90a", "gfx942", "gfx1010", "gfx1030", "gfx1100",
                                         "gfx1200"),
                         target_name);
INSTANTIATE_TEST_SUITE_P(, LongIntel, testing::Values("tgllp", "dg2", "pvc"), target_name);
INSTANTIATE_TEST_SUITE_P(, LongNvidia, testing::Values("sm_75", "sm_80", "sm_86", "sm_89", "sm_100", "sm_120"),
                         target_name);

}  // namespace
}  // namespace ballast::test
