// What the tuner tries for GEMM.
#pragma once

#include "backends/opencl/families/gemm/gemm_config.hpp"

namespace ballast::opencl::gemm {

std::vector<Parameters> search_space(Type type, ShapeClass shape, const DeviceInfo& device);

}  // namespace ballast::opencl::gemm
