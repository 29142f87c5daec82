// The pack family's plan for a copy or an axpy of matrices: one launch of kernels/pack/copy.cl.
#pragma once

#include <vector>

#include "backends/opencl/model/plan.hpp"

namespace ballast::opencl {

struct PackParameters {
  int group_size;  // Work-items in a work-group.
  int tile;        // The side of the square that a work-group copies.

  static constexpr std::array<tuning::ParameterSpec, 2> specs{{{"group_size", 1, 1024, 64}, {"tile", 2, 64, 16}}};
};

Path choose_copy(const Call& call, const PackParameters& parameters, const DeviceInfo& device);
std::vector<Path> copy_paths(const Call& call, const PackParameters& parameters, const DeviceInfo& device);

void launch_copy(const Call& call, const PackParameters& parameters, PlanBuilder& builder, Path path = {});
Index copy_local_bytes(const PackParameters& parameters, Type type, Path path = {});

}  // namespace ballast::opencl
