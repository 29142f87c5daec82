#include "tests/gemm/on_device.hpp"

#include <gtest/gtest.h>

#include <random>

#include "backends/opencl/families/families.hpp"
#include "backends/reference/reference.hpp"
#include "tests/support/files.hpp"

namespace ballast::test {

std::vector<fault::Rule> matrix_unit_emulation(const std::string& find, const std::string& replacement) {
  std::vector<fault::Rule> rules;
  const DeviceInfo real = opencl::describe(selected_device()).info;
  for (const auto& [variant, architecture] : {std::pair<VariantName, const char*>{"matrix_units", "sm_90"},
                                              {"half_units", "sm_90"},
                                              {"bulk_units", "sm_90"},
                                              {"warp_units", "sm_90"},
                                              {"warp_units", "gfx1100"},
                                              {"warp_units", "xmx8"},
                                              {"integer", "sm_90"},
                                              {"integer", "gfx1100"},
                                              {"integer", "xmx8"}}) {
    const bool on_bytes = variant == "integer";
    const Type type = variant == "matrix_units" || on_bytes ? Type::float64 : Type::float16;
    const DeviceInfo device = gpu_of(architecture);
    const Parameters parameters = on_bytes ? gemm_presets(variant).with({{"instruction", 2}}) : gemm_presets(variant);
    const opencl::Plan plan = gemm_plan(product(type, {.aligned = true}), parameters, device);
    const auto multiplies = [](const opencl::Step& step) {
      return step.launch.kernel == "gemm" || step.launch.kernel == "integer_product";
    };
    const std::string source = std::ranges::find_if(plan.steps, multiplies)->launch.program.source();
    std::string changed = source;
    const auto replace = [&](const std::string& from, const std::string& to) {
      if (const auto at = changed.find(from); !from.empty() && at != std::string::npos)
        changed.replace(at, from.size(), to);
    };
    replace(find, replacement);
    // Only NVIDIA's instructions are tried for real, as only there does one card have those of every generation.
    if (device.identity.vendor != tuning::Vendor::nvidia ||
        !opencl::gemm_family().is_meant_for(parameters, type, real)) {
      for (const std::filesystem::path name :
           {"ptx.cl", "ptx_half.cl", "ptx_bulk.cl", "warp_units/nvidia_instructions.cl",
            "warp_units/amd_instructions.cl", "warp_units/intel_instructions.cl"}) {
        replace(read_file(BALLAST_SOURCE_DIR "/kernels/gemm" / name),
                read_file(BALLAST_SOURCE_DIR "/tests/gemm/emulated_" + name.filename().string()));
      }
      if (variant == "matrix_units") replace("} Workspace;", "WarpOperands warps[THREADS / 32]; } Workspace;");
      if (variant == "warp_units" || on_bytes) {
        replace("} Stage;", "} Stage;\n" + read_file(BALLAST_SOURCE_DIR "/tests/gemm/emulated_lanes.cl"));
        replace("} Workspace;", "Lane lanes[256]; } Workspace;");
      }
    }
    if (changed != source) rules.push_back({.effect = fault::Effect::rewrite, .find = source, .replacement = changed});
  }
  return rules;
}

PlannedAs::PlannedAs(const std::string& architecture) : real_(callers_device().info.identity) {
  if (architecture.empty()) return;
  callers_device().info.identity.vendor = gpu_of(architecture).identity.vendor;
  callers_device().info.identity.architecture = architecture;
}

PlannedAs::~PlannedAs() { callers_device().info.identity = real_; }

Fill small_integers(unsigned seed) {
  return [random = std::minstd_rand(seed)](Index, Index) mutable {
    const auto part = [&] { return static_cast<double>(random() % 9) - 4; };
    return Scalar{part(), part()};
  };
}

void run(const opencl::Plan& plan, std::span<const cl_mem> scratch) {
  opencl::Sequence sequence(callers_device().queue);
  for (const opencl::Step& step : plan.steps) callers_device().enqueue_unproven(step.launch, scratch, sequence);
  sequence.finish();
}

std::vector<std::byte> computed(Call call, Operands& operands, const Parameters& parameters, std::optional<Way> way) {
  opencl::Device& device = callers_device();
  std::vector<boost::compute::buffer> buffers;
  const auto upload = [&](std::span<std::byte> bytes) {
    return buffers.emplace_back(device.context, bytes.size(), CL_MEM_COPY_HOST_PTR, bytes.data()).get();
  };
  call.c.data = upload(operands.c.bytes());
  call.a.data = upload(operands.a.bytes());
  call.b.data = upload(operands.b.bytes());
  const opencl::Plan plan = gemm_plan(call, parameters, device.info, way);
  std::vector<cl_mem> scratch;
  for (const opencl::Scratch& slot : plan.scratch) {
    std::vector<std::byte> unknown(slot.bytes, opencl::nan_byte);
    scratch.push_back(upload(unknown));
  }
  run(plan, scratch);
  std::vector<std::byte> bytes(operands.c.bytes().size());
  device.queue.enqueue_read_buffer(buffers[0], 0, bytes.size(), bytes.data());
  return bytes;
}

void expect_exact(Call call, const Parameters& parameters, std::optional<Way> way, Scalar alpha, Scalar beta) {
  const bool real_factors = !is_complex(call.type()) || call.c.structure == Structure::hermitian;
  call.alpha = real_factors ? alpha.real() : alpha;
  call.beta = real_factors ? beta.real() : beta;
  Operands operands(call, small_integers(1), small_integers(2), small_integers(3));
  const std::vector<std::byte> actual = computed(call, operands, parameters, way);
  call.a = operands.a.view();
  call.b = operands.b.view();
  call.c = operands.c.view();
  reference::run(call);
  const auto difference = operands.c.difference(actual, 0);
  EXPECT_FALSE(difference) << summary(call) << " with " << to_text(parameters) << ": " << difference.value_or("");
}

Parameters small_tiles(VariantName variant, Type type) {
  if (variant == "cpu") return gemm_presets(variant).with({{"tile_m", 32}, {"tile_k", 16}, {"slice_cost", 16}});
  if (variant == "half_units") return gemm_presets(variant).with({{"tile_n", 64}, {"stages", 3}, {"slice_cost", 64}});
  if (variant == "bulk_units")
    return gemm_presets(variant).with({{"tile_m", 128}, {"tile_n", 64}, {"stages", 3}, {"slice_cost", 64}});
  if (variant == "warp_units") {
    // CDNA's waves have twice the work-items, and each needs a piece of every step to copy.
    const int depth = callers_device().info.identity.architecture.starts_with("gfx9") ? 32 : 16;
    return gemm_presets(variant).with({{"tile_n", 32},
                                       {"tile_k", is_half(type) ? 2 * depth : depth},
                                       {"register_n", 16},
                                       {"stages", 3},
                                       {"band_tiles", 1},
                                       {"slice_cost", 32}});
  }
  const Parameters base =
      gemm_presets(variant).with({{"tile_m", 32}, {"tile_n", 16}, {"band_tiles", 1}, {"slice_cost", 16}});
  if (variant == "portable") {
    return base.with({{"register_n", 2}, {"vector_width", 2}, {"vector_copies", 1}, {"unroll_k", 1}});
  }
  if (is_complex(type)) return base.with({{"tile_k", 8}, {"register_m", 16}, {"register_n", 8}});
  return base.with({{"register_m", 16}, {"register_n", 16}, {"paired_loads", type == Type::float64 ? 1 : 0}});
}

}  // namespace ballast::test
