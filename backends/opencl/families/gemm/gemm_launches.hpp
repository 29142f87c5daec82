// The launches of one product, as kernels/gemm/entry.cl declares them.
#pragma once

#include "backends/opencl/families/gemm/gemm_grid.hpp"

namespace ballast::opencl::gemm {

void add_launches(const Call& call, const Config& config, Way way, PlanBuilder& builder);

}  // namespace ballast::opencl::gemm
