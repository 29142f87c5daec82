// A symmetric or Hermitian matrix times a few vectors takes less time than expanding the matrix would. So only the
// tiles on its diagonal are expanded, and the stored triangle is read where it lies, once in each direction.
#pragma once

#include "backends/opencl/families/gemm/ways.hpp"

namespace ballast::opencl::gemm {

// `config` must be the result of config_on(way).
void add_mirrored_launches(const Call& call, const Config& config, Way way, PlanBuilder& builder);

// Returns the call with a dense copy in the place of its symmetric or Hermitian factor, if it has one.
Call with_dense_factors(Call call, PlanBuilder& builder);

}  // namespace ballast::opencl::gemm
