#pragma once

#include "backends/opencl/families/gemm/variant.hpp"

namespace ballast::opencl::gemm {

// Returns the parameters that the tuner tries: the seeds of each variant that suits the device, then their neighbours.
std::vector<Parameters> search_space(Type type, ShapeClass shape, const DeviceInfo& device);

}  // namespace ballast::opencl::gemm
