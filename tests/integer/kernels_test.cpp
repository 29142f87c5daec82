// The integer variant's plans on the device, with no ladder, and what the self-check makes of mistakes in its kernels.
#include <gmock/gmock.h>

#include "backends/opencl/driver/kernel_fault.hpp"
#include "backends/opencl/families/families.hpp"
#include "backends/opencl/proof/rungs.hpp"
#include "backends/opencl/proof/self_check.hpp"
#include "tests/gemm/on_device.hpp"
#include "tests/integer/matrices.hpp"

namespace ballast::test {
namespace {

using opencl::gemm_family;
using opencl::Verdict;

Verdict self_checked(const Parameters& parameters, Type type, const opencl::FoundDevice& found) {
  opencl::Device fresh(callers_device().context, found, Settings());
  try {
    self_check(fresh, gemm_family().sample_calls(type).at(1), {gemm_family(), parameters, {}, type}, {});
  } catch (const opencl::KernelFault& fault) {
    return fault.verdict();
  }
  return Verdict::passed;
}

void expect_exact_in_blocks(Type type) {
  const Index roomy = callers_device().info.integer_scratch_bytes;
  const Parameters parameters = gemm_presets("integer");
  for (const Index limit : {Index{1}, Index{600'000}, roomy}) {
    callers_device().info.integer_scratch_bytes = limit;
    const CheckShape shape{.m = 101, .n = 67, .k = 150};
    expect_exact(product(type, shape, "NC", Structure::general, false, 3), parameters);
    expect_exact(product(type, {9, 8, 7}, "CN", Structure::general, false, 7), parameters);
    expect_exact(product(type, shape, "TN", Structure::symmetric, true), parameters, {}, 1, 0);
    expect_exact(product(type, shape, "CT", Structure::hermitian, false, 2), parameters);
  }
}

TEST(IntegerKernels, AreExactInBlocksOfAnySize) { expect_exact_in_blocks(Type::float64); }
TEST(LongIntegerKernels, AreExactInComplexBlocksOfAnySize) { expect_exact_in_blocks(Type::complex128); }

TEST(IntegerKernels, KeepTheirScratchWithinTheLimit) {
  DeviceInfo device = gpu_of("sm_89");
  const Parameters parameters = gemm_presets("integer").with({{"tile_m", 128}, {"tile_n", 128}});
  for (const Index limit : {Index{64} << 20, Index{2} << 30}) {
    device.integer_scratch_bytes = limit;
    for (const CheckShape& shape : {CheckShape{8192, 8192, 8192}, {300, 300, 10'000'000}, {3'000'000, 256, 256}}) {
      Index bytes = 0;
      for (const opencl::Scratch& slot : gemm_plan(product(Type::complex128, shape), parameters, device).scratch)
        bytes += slot.bytes;
      EXPECT_THAT(bytes, testing::AllOf(testing::Le(limit), testing::Ge(limit / 16))) << shape.m;
    }
  }
}

// Each tile's planes of remainders start as a mark, which the modular products would overwrite.
TEST(IntegerKernels, SpendNoModularProductsOnHopelessInput) {
  constexpr Index side = 32, tile_bytes = side * side;
  const auto marks_left = [](const Draw& a, const Draw& b) {
    HostProduct host(Type::float64, side, side, side, a, b);
    std::vector<boost::compute::buffer> buffers;
    const auto upload = [&](auto& items) {
      const auto bytes = std::as_writable_bytes(std::span(items));
      return buffers.emplace_back(callers_device().context, bytes.size(), CL_MEM_COPY_HOST_PTR, bytes.data()).get();
    };
    const Call call = on_buffers(host.call, Memory::opencl, {upload(host.a), upload(host.b), upload(host.c)});
    const opencl::Plan plan = gemm_plan(call, gemm_presets("integer"), callers_device().info);
    std::vector<cl_mem> scratch;
    boost::compute::buffer products;
    for (const opencl::Scratch& slot : plan.scratch) {
      std::vector<std::byte> marks(slot.bytes, opencl::nan_byte);
      scratch.push_back(upload(marks));
      if (slot.bytes == 17 * tile_bytes) products = buffers.back();
    }
    run(plan, scratch);
    std::vector<std::byte> remainders(16 * tile_bytes);
    callers_queue().enqueue_read_buffer(products, 0, remainders.size(), remainders.data());
    return std::ranges::count(remainders, opencl::nan_byte);
  };
  const Draw wild = [g = gaussian(3)](Index i, Index j) { return std::exp(30 * g(i, j)); };
  EXPECT_EQ(marks_left(wild, wild), 16 * tile_bytes);
  EXPECT_LT(marks_left(gaussian(1), gaussian(2)), tile_bytes);
}

struct Mutant {
  std::string find;
  std::string replacement;
  Type type = Type::float64;
};

void expect_caught(const std::vector<Mutant>& mutants) {
  for (const Mutant& mutant : mutants) {
    const fault::Injection injection(
        {{.effect = fault::Effect::rewrite, .find = mutant.find, .replacement = mutant.replacement}});
    EXPECT_EQ(self_checked(gemm_presets("integer"), mutant.type, opencl::describe(selected_device())), Verdict::wrong)
        << mutant.find;
  }
}

// None of these changes a product of small integers.
TEST(IntegerMutants, AMissingGuardIsCaught) {
  expect_caught({{"return error <= allowance *", "return 0 <= allowance *"}});
}

TEST(LongIntegerMutants, AreCaughtByTheSelfCheck) {
  expect_caught(
      {{"inexact += lost_by(parts[e].digits, shift) != 0;", ""},
       {"if (!(a.is_finite & b.is_finite)) return REFUSED;", ""},
       {"if (doubt != 0 &&", "if (doubt != 0 ||"},
       {"code == 0 ? 0 :", "code == 0 ? 1 :"},
       {"const bool is_done = doubted != HOPELESS &&", "const bool is_done = doubted != HOPELESS ||"},
       {"low[e] = biased & 0x1fffff", "low[e] = biased & 0x1fff00"},
       {"upsample((uint)words[1], (uint)words[0])", "upsample((uint)words[1], 0U)"},
       {"return kept + ((lost_by(digits, shift) | (kept & 1)) > SIGN);", "return kept;"},
       {"max(field, 1) - 1023", "field - 1023"},
       {"run[i][j] = add_product(a[i], b[j], run[i][j]);", "run[i][j] = add_product(a[i] & ~7UL, b[j], run[i][j]);"},
       {"source.conjugated != (is_paired && line % 2 == 0)", "(is_paired && line % 2 == 0)", Type::complex128}});
}

class LongIntegerDefaults : public testing::TestWithParam<std::string> {};

// On other hardware than their own, the matrix instructions are emulated, and the dot products are plain C.
TEST_P(LongIntegerDefaults, PassTheSelfCheck) {
  const fault::Injection emulation(matrix_unit_emulation());
  DeviceInfo paper = gpu_of(GetParam());
  paper.least_integer_extent = 1;
  const auto rungs = opencl::rungs_for({opencl::Family::gemm, Type::float64, opencl::ShapeClass::integer},
                                       *opencl::open_database({.force_defaults = true}), paper, true);
  const Parameters& parameters = rungs.front().parameters;
  opencl::FoundDevice found = opencl::describe(selected_device());
  if (parameters["instruction"] == 2) found.info.identity = paper.identity;
  EXPECT_EQ(self_checked(parameters, Type::float64, found), Verdict::passed) << to_text(parameters);
}

INSTANTIATE_TEST_SUITE_P(, LongIntegerDefaults,
                         testing::Values("sm_61", "sm_75", "sm_80", "gfx942", "gfx1100", "gfx1200", "xe", "xmx8",
                                         "xmx16"),
                         [](const auto& test) { return test.param; });

}  // namespace
}  // namespace ballast::test
