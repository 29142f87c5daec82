#include "backends/opencl/families/families.hpp"

#include "core/error.hpp"

namespace ballast::opencl {

const KernelFamily& kernel_family(Family family) {
  switch (family) {
    case Family::map: return map_family();
    case Family::reduce: return reduce_family();
    case Family::matrix_vector: return matrix_vector_family();
    case Family::rank_update: return rank_update_family();
    case Family::block_solve: return block_solve_family();
    case Family::pack: return pack_family();

    case Family::gemm: return gemm_family();
    default: break;
  }
  throw Error(Status::unsupported, "there is no kernel family {}", tuning::name_of(family));
}

}  // namespace ballast::opencl
