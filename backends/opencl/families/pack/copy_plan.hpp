// The pack family's plan for a copy or an axpy of matrices: one launch of kernels/pack/copy.cl.
#pragma once

#include <vector>

#include "backends/opencl/model/plan.hpp"

namespace ballast::opencl {

Path choose_copy(const Call& call, const Parameters& parameters, const DeviceInfo& device);
std::vector<Path> copy_paths(const Call& call, const Parameters& parameters, const DeviceInfo& device);

void launch_copy(const Call& call, const Parameters& parameters, PlanBuilder& builder, Path path = {});
Index copy_local_bytes(const Parameters& parameters, Type type, Path path = {});

}  // namespace ballast::opencl
