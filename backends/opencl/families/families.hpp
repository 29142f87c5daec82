#pragma once

#include "backends/opencl/model/kernel_family.hpp"

namespace ballast::opencl {

const KernelFamily& map_family();
const KernelFamily& reduce_family();
const KernelFamily& matrix_vector_family();
const KernelFamily& rank_update_family();
const KernelFamily& block_solve_family();
const KernelFamily& pack_family();
const KernelFamily& gemm_family();

const KernelFamily& kernel_family(Family family);

}  // namespace ballast::opencl
