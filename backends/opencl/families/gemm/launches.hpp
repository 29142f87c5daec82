// Adds the launches of one product to a plan. Their arguments must match the kernels in kernels/gemm.
#pragma once

#include "backends/opencl/families/gemm/ways.hpp"

namespace ballast::opencl::gemm {

void add_launches(Call call, const Config& config, Way way, PlanBuilder& builder);

// Returns the call with a dense copy in the place of its symmetric or Hermitian factor, if it has one.
Call with_dense_factors(Call call, PlanBuilder& builder);

}  // namespace ballast::opencl::gemm
