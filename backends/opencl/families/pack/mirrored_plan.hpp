// A symmetric or Hermitian matrix times a few vectors takes less time than expanding the matrix would. So only the
// blocks on its diagonal are expanded, and gemm reads the squares beside them where they lie, once in each direction.
#pragma once

#include "backends/opencl/families/pack/copy_plan.hpp"

namespace ballast::opencl {

// These take a product whose inputs are in full storage.
bool can_multiply_by_blocks(const Call& call);
bool gains_by_blocks(const Call& call);
void multiply_by_blocks(const Call& call, const PackParameters& parameters, PlanBuilder& builder);

}  // namespace ballast::opencl
