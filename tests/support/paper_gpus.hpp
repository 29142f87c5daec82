// GPUs as their drivers describe them, for plans and compilers. None of them need be present.
#pragma once

#include <string>

#include "backends/opencl/model/device_info.hpp"

namespace ballast::test {

// The architecture is NVIDIA's if it starts with "sm_", AMD's with "gfx", and else Intel's.
inline opencl::DeviceInfo gpu_of(const std::string& architecture) {
  using enum tuning::Vendor;
  const tuning::Vendor vendor = architecture.starts_with("sm_")   ? nvidia
                                : architecture.starts_with("gfx") ? amd
                                                                  : intel;
  const Index group = vendor == nvidia ? 1024 : vendor == amd ? 256 : 512;
  return {.identity = {.vendor = vendor,
                       .kind = DeviceKind::gpu,
                       .architecture = architecture,
                       .driver = vendor == nvidia ? "580.65" : ""},
          .compute_units = 40,
          .max_group_size = group,
          .max_group_extents = {group, group, group},
          .local_memory_bytes = (vendor == nvidia ? 48 : 64) << 10,
          .memory_bytes = Index{8} << 30,
          .max_allocation_bytes = Index{2} << 30,
          .has_float64 = true};
}

}  // namespace ballast::test
