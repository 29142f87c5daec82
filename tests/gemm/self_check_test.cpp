// The self-check passes each shipped set of parameters, and fails mistakes in the kernels for the matrix units.
#include "backends/opencl/proof/self_check.hpp"

#include <gmock/gmock.h>

#include "backends/opencl/driver/kernel_fault.hpp"
#include "backends/opencl/families/families.hpp"
#include "tests/gemm/on_device.hpp"

namespace ballast::test {
namespace {

using opencl::gemm_family;
using opencl::gemm::Config;

// Calls `check(set, its number)` for each shipped set that this device can run.
template <class Check>
void for_each_shipped_set(const Check& check) {
  const DeviceInfo& device = callers_device().info;
  int count = 0;
  for (const ShippedSet& set : shipped_sets()) {
    if (!gemm_family().is_meant_for(set.parameters, set.type, device)) continue;
    // Each vendor's matrix units have their own number of lanes.
    if (set.parameters.variant == "warp_units" && set.device.identity.vendor != device.identity.vendor) continue;
    if (set.parameters.variant == "cpu" && device.identity.kind != DeviceKind::cpu) continue;
    SCOPED_TRACE(fmt::format("{} {}", precision_name(set.type), to_text(set.parameters)));
    ASSERT_EQ(gemm_family().misfit(set.parameters, set.type, device), std::nullopt);
    check(set, count++);
  }
  EXPECT_GE(count, 20);
}

void self_check_on(const ShippedSet& set, const Call& call, opencl::Path path) {
  EXPECT_NO_THROW(self_check(callers_device(), call, {gemm_family(), set.parameters, path, set.type},
                             on_portable_parameters(callers_device().info)));
}

// One program for each set that a device of this vendor can get; they take turns with the layouts.
TEST(GemmShippedSets, PassTheSelfCheckInDouble) {
  for_each_shipped_set([](const ShippedSet& set, int turn) {
    const tuning::Vendor vendor = set.device.identity.vendor;
    if (vendor != tuning::Vendor::other && vendor != callers_device().info.identity.vendor) return;
    if (set.type != Type::float64) return;
    const bool aligned = Config(gemm_values(set.parameters), set.type, callers_device().info).tiles.copy_width > 1;
    self_check_on(set, gemm_family().sample_calls(set.type).at(turn % 4), Way{.aligned = aligned}.path());
  });
}

TEST(LongGemmShippedSets, PassTheSelfCheckOnEveryLayoutAndPath) {
  for_each_shipped_set([](const ShippedSet& set, int) {
    for (const Call& call : gemm_family().sample_calls(set.type)) {
      for (const opencl::Path path : gemm_family().paths(call, gemm_values(set.parameters), callers_device().info)) {
        self_check_on(set, call, path);
      }
    }
  });
}

// Self-checks the emulated matrix units, with a change to their source. `warps` is the architecture for warp_units.
opencl::Verdict verdict_with(Type type, const std::string& warps, const std::string& find = "",
                             const std::string& replacement = "") {
  const Parameters parameters = small_tiles(!warps.empty()  ? "warp_units"
                                            : is_half(type) ? "half_units"
                                                            : "matrix_units",
                                            type);
  opencl::FoundDevice found = opencl::describe(selected_device());
  found.info.identity.architecture = warps.empty() ? "sm_90" : warps;
  found.info.identity.vendor = gpu_of(found.info.identity.architecture).identity.vendor;
  const fault::Injection injection(matrix_unit_emulation(find, replacement));
  opencl::Device fresh(callers_device().context, found, Settings());
  try {
    self_check(fresh, gemm_family().sample_calls(type).at(1),
               {gemm_family(), parameters, Way{.aligned = !is_complex(type)}.path(), type}, {});
  } catch (const opencl::KernelFault& fault) {
    return fault.verdict();
  }
  return opencl::Verdict::passed;
}

// The emulation spoils a result wherever the real kernel would wait for ever.
TEST(LongGemmBulkUnits, PassTheSelfCheckOnEveryPath) {
  const fault::Injection emulation(matrix_unit_emulation());
  const PlannedAs planned("sm_90");
  const ShippedSet set{callers_device().info, Type::float16, small_tiles("bulk_units", Type::float16)};
  // These are a dense product and a triangle.
  for (const Call& call : {gemm_family().sample_calls(set.type).at(0), gemm_family().sample_calls(set.type).at(1)}) {
    for (const opencl::Path path : gemm_family().paths(call, gemm_values(set.parameters), set.device))
      self_check_on(set, call, path);
  }
}

// None of these strays outside its buffers, which would end OpenCL for the process on a GPU.
TEST(LongMatrixUnitMutants, AreCaughtByTheSelfCheck) {
  struct Mutant {
    Type type;
    std::string find;
    std::string replacement;
    std::string warps{};  // This is the architecture, if the variant is warp_units.
  };
  const std::vector<Mutant> mutants{
      {Type::float64, "unfetched > -(STAGES - 1) * TILE_K", "unfetched >= -(STAGES - 2) * TILE_K"},
      {Type::float64, "filling = reading;", ""},
      {Type::float64, "return (double2)(b[0], b[1]);", "return (double2)((float)b[0], (float)b[1]);"},
      {Type::complex128, "from_a.source.conjugated != from_b.source.conjugated", "from_b.source.conjugated"},
      {Type::float16, "start < tile->depth; start += LINE", "start + LINE <= tile->depth; start += LINE"},
      {Type::float16, "clamp(left, 0, PIECE)", "(left >= PIECE ? PIECE : 0)"},
      {Type::float16, "(piece ^ own_line % PIECE)", "piece"},
      {Type::float16, "{first + lane % 4 * 2, 2, 8}", "{first + lane % 4, 1, 4}", "sm_80"},
      {Type::float16, "GFX == 11 || REAL_BITS == 64", "REAL_BITS == 64", "gfx1100"},
      {Type::float64, "GFX == 11 || REAL_BITS == 64", "GFX == 11", "gfx90a"},
      {Type::float16, "EACH(e, PIECE - 1) if (e < count)", "EACH(e, PIECE / 4) if (e < count)", "gfx1200"},
      {Type::bfloat16, "EACH(e, PIECE - 1) if (e < count)", "EACH(e, PIECE / 4) if (e < count)", "gfx1100"},
      {Type::bfloat16, "row, depth) + lane;", "row, depth) + lane / 2;", "xmx8"},
      {Type::float16, "at->a[i] = a[i];", ";", "sm_80"},
      {Type::float16, "c->rows % 8 == 0 ? 3 : 4", "2", "sm_80"},
      {Type::float16, "(float2)(sums[e], sums[e + 1])", "(float2)(sums[e], sums[e])", "sm_80"}};
  for (const Mutant& mutant : mutants) {
    EXPECT_EQ(verdict_with(mutant.type, mutant.warps), opencl::Verdict::passed) << mutant.find;
    EXPECT_EQ(verdict_with(mutant.type, mutant.warps, mutant.find, mutant.replacement), opencl::Verdict::wrong)
        << mutant.find;
  }
}

TEST(LongMatrixUnitMutants, OnlyRdna3MayBeInexactOnTermsOfMixedSigns) {
  const std::string find = "} Stage;", inexact = find + "\n#define INEXACT_SIGNS\n";
  EXPECT_EQ(verdict_with(Type::float16, "gfx1100", find, inexact), opencl::Verdict::passed);
  EXPECT_EQ(verdict_with(Type::bfloat16, "gfx1151", find, inexact), opencl::Verdict::passed);
  EXPECT_EQ(verdict_with(Type::float16, "gfx1200", find, inexact), opencl::Verdict::wrong);
}

}  // namespace
}  // namespace ballast::test
