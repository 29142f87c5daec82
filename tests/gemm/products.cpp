#include "tests/gemm/products.hpp"

#include <set>

#include "backends/opencl/families/families.hpp"
#include "backends/opencl/model/form.hpp"
#include "core/call_facts.hpp"
#include "tuning_db/reader/database.hpp"

namespace ballast::test {

Parameters gemm_presets(VariantName variant) {
  return presets(*std::ranges::find(opencl::gemm_family().variants(), variant, &tuning::VariantSpec::name));
}

opencl::ParameterValues gemm_values(const Parameters& parameters) {
  return opencl::gemm_family().values_of(parameters);
}

Call product(Type type, const CheckShape& shape, std::string_view layout, Structure structure, bool upper,
             Index batch_count) {
  const auto matrix = [&](char letter) {
    View view = dense_view(type, Memory::opencl, nullptr, 2, 2, 2);
    view.batch_stride = batch_count > 1 ? 4 : 0;
    if (letter == 'N') return view;
    return letter == 'C' ? view.transposed().conjugated() : view.transposed();
  };
  Call model{.a = matrix(layout[0]), .b = matrix(layout[1]), .c = matrix('N'), .batch_count = batch_count};
  model.c.structure = structure == Structure::hermitian && !is_complex(type) ? Structure::symmetric : structure;
  model.c.upper = upper;
  Call call = opencl::resized(model, shape);
  call.batch_count = batch_count;
  return call;
}

Call mirrored_product(Type type, const CheckShape& shape, bool is_b, bool upper) {
  Call model = product(type, {});
  View& matrix = is_b ? model.b : model.a;
  matrix.structure = is_complex(type) ? Structure::hermitian : Structure::symmetric;
  matrix.upper = upper;
  return opencl::resized(model, shape);
}

opencl::Plan gemm_plan(const Call& call, const Parameters& parameters, const DeviceInfo& device,
                       std::optional<opencl::gemm::Way> way) {
  opencl::Choice choice = opencl::choose(opencl::gemm_family(), parameters, call, device);
  if (way) {
    // Some variants have no way for unaligned operands but to copy them.
    const opencl::gemm::Config config(choice.values, call.type(), device);
    way->realigned = way->realigned || (!way->aligned && !is_possible(*way, call, config, device));
    choice.path = way->path();
  }
  return make_plan(call, choice, device, on_portable_parameters(device));
}

DeviceInfo gpu_like(tuning::Vendor vendor, std::string name, std::string architecture) {
  return {.identity = {std::move(name), vendor, DeviceKind::gpu, std::move(architecture)},
          .compute_units = 16,
          .max_group_size = 256,
          .max_group_extents = {256, 256, 256},
          .local_memory_bytes = 32 << 10,
          .max_allocation_bytes = Index{16} << 30};
}

DeviceInfo h100_like() {
  DeviceInfo device = gpu_like(tuning::Vendor::nvidia, "NVIDIA H100 80GB HBM3", "sm_90");
  device.identity.driver = "580.65";
  device.compute_units = 132;
  device.max_group_size = device.max_group_extents[0] = 1024;
  device.local_memory_bytes = 48 << 10;
  return device;
}

DeviceInfo cpu_like(std::string name, Index cores, Index vector_bytes) {
  DeviceInfo device = gpu_like(tuning::Vendor::other, std::move(name));
  device.identity.kind = DeviceKind::cpu;
  device.identity.platform = "Portable Computing Language";
  device.compute_units = cores;
  device.vector_bytes = vector_bytes;
  device.local_memory_bytes = 512 << 10;
  return device;
}

std::vector<ShippedSet> shipped_sets() {
  std::vector<DeviceInfo> devices{cpu_like("pthread-haswell-AMD EPYC", 2, 32),
                                  cpu_like("cpu-skylake-avx512-Intel(R) Xeon(R) Processor", 16, 64)};
  for (const tuning::Vendor vendor : tuning::all_vendors) devices.push_back(gpu_like(vendor));
  devices.push_back(h100_like());
  for (const char* architecture : {"sm_75", "sm_80", "gfx942", "gfx1100", "xmx8"})
    devices.push_back(gpu_of(architecture));

  const auto variants = [](tuning::Family family) { return opencl::kernel_family(family).variants(); };
  const tuning::Database database({}, variants, stderr_log());
  std::vector<ShippedSet> sets;
  std::set<std::pair<Type, Parameters>> seen;
  for (const DeviceInfo& device : devices) {
    for (const Type type : all_precisions) {
      const auto add = [&](const Parameters& parameters) {
        if (seen.emplace(type, parameters).second) sets.push_back({device, type, parameters});
      };
      add(opencl::gemm_family().portable(type, device));
      for (const tuning::ShapeClass shape : tuning::all_shape_classes) {
        if (shape == tuning::ShapeClass::integer) continue;
        for (const tuning::Match& match : database.find(device.identity, {tuning::Family::gemm, type, shape})) {
          if (opencl::gemm_family().is_meant_for(match.parameters, type, device)) add(match.parameters);
        }
      }
    }
  }
  return sets;
}

}  // namespace ballast::test
