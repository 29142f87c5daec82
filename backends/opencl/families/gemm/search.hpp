#pragma once

#include "backends/opencl/families/gemm/variant.hpp"

namespace ballast::opencl::gemm {

// The parameters that the tuner tries: the seeds of each variant that suits the device, and then their neighbours.
std::vector<Parameters> search_space(Type type, ShapeClass shape, const DeviceInfo& device);

}  // namespace ballast::opencl::gemm
