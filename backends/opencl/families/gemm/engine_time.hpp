// Estimates the time of a product on the copy engine's tiles, to choose among their sizes and numbers of slices.
#pragma once

#include "backends/opencl/families/gemm/variant.hpp"

namespace ballast::opencl::gemm {

// The unit is the time that a compute unit needs for one step of k on a tile of 256 x 128.
Index engine_time(const Call& call, const Config& config, Index tiles, Index slices, const DeviceInfo& device);

}  // namespace ballast::opencl::gemm
