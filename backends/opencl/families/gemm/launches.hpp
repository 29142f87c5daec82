// Adds the launches of one product to a plan. Their arguments must match entry.cl and add_slices.cl in kernels/gemm.
#pragma once

#include "backends/opencl/families/gemm/grid.hpp"

namespace ballast::opencl::gemm {

void add_launches(Call call, const Config& config, Way way, PlanBuilder& builder);

}  // namespace ballast::opencl::gemm
