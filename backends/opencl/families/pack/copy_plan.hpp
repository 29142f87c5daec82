// The pack family plans a copy or an axpy of matrices as one launch of kernels/pack/copy.cl.
#pragma once

#include <vector>

#include "backends/opencl/model/plan.hpp"

namespace ballast::opencl {

struct PackParameters {
  int group_size;  // A work-group has this many work-items.
  int tile;        // A work-group copies a square tile with this many rows and columns.

  static constexpr std::array<tuning::ParameterSpec, 2> specs{{{"group_size", 1, 1024, 64}, {"tile", 2, 64, 16}}};
};

Path choose_copy(const Call& call, const PackParameters& parameters, const DeviceInfo& device);
std::vector<Path> copy_paths(const Call& call, const PackParameters& parameters, const DeviceInfo& device);

void launch_copy(const Call& call, const PackParameters& parameters, PlanBuilder& builder, Path path = {});
Index copy_local_bytes(const PackParameters& parameters, Type type, Path path = {});

}  // namespace ballast::opencl
