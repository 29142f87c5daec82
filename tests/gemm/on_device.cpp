#include "tests/gemm/on_device.hpp"

#include <gtest/gtest.h>

#include <random>

#include "backends/reference/reference.hpp"
#include "tests/support/files.hpp"

namespace ballast::test {

opencl::Device& device_under_test() {
  static auto* const device = [] {
    const char* wanted = std::getenv("BALLAST_DEVICE");
    const auto all = opencl::find_devices(stderr_log());
    const opencl::FoundDevice& found =
        all.at(opencl::select_device(all, wanted != nullptr ? wanted : "", stderr_log()));
    return new opencl::Device(boost::compute::context(found.device), found, Settings());
  }();
  return *device;
}

std::vector<fault::Rule> matrix_unit_emulation() {
  if (opencl::gemm::has_matrix_units(device_under_test().info)) return {};
  const opencl::Plan plan = gemm_plan(product(Type::float64, {}), presets(Variant::matrix_units), h100_like());
  const std::string source = plan.steps.at(0).launch.program.source();
  std::string emulated = source;
  const auto replace = [&](const std::string& from, const std::string& to) {
    emulated.replace(emulated.find(from), from.size(), to);
  };
  replace(read_file(BALLAST_SOURCE_DIR "/kernels/gemm/ptx.cl"),
          read_file(BALLAST_SOURCE_DIR "/tests/gemm/emulated_ptx.cl"));
  replace("} Workspace;", "WarpOperands warps[THREADS / 32]; } Workspace;");
  return {{.effect = fault::Effect::rewrite, .find = source, .replacement = emulated}};
}

Fill small_integers(unsigned seed) {
  return [random = std::minstd_rand(seed)](Index, Index) mutable {
    const auto part = [&] { return static_cast<double>(random() % 9) - 4; };
    return Scalar{part(), part()};
  };
}

void run(const opencl::Plan& plan, std::span<const cl_mem> scratch) {
  opencl::Sequence sequence(device_under_test().queue);
  for (const opencl::Step& step : plan.steps) device_under_test().enqueue(plan, step, scratch, sequence);
  sequence.finish();
}

std::vector<std::byte> computed(Call call, Operands& operands, const Parameters& parameters, std::optional<Way> way) {
  opencl::Device& device = device_under_test();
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

Parameters small_tiles(Variant variant, Type type) {
  if (variant == Variant::cpu) return presets(variant).with({{"tile_m", 32}, {"tile_k", 16}, {"slice_cost", 16}});
  const Parameters base =
      presets(variant).with({{"tile_m", 32}, {"tile_n", 16}, {"band_tiles", 1}, {"slice_cost", 16}});
  if (variant == Variant::portable) {
    return base.with({{"register_n", 2}, {"vector_width", 2}, {"vector_copies", 1}, {"unroll_k", 1}});
  }
  if (is_complex(type)) return base.with({{"tile_k", 8}, {"register_m", 16}, {"register_n", 8}});
  return base.with({{"register_m", 16}, {"register_n", 16}, {"paired_loads", type == Type::float64 ? 1 : 0}});
}

}  // namespace ballast::test
