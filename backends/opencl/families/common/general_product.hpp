// The kernel that takes any mul. Three families keep it for the forms that their faster kernels do not take. Of
// their parameters it sees group_size alone, so that they can share one build.
#pragma once

#include "backends/opencl/model/plan.hpp"

namespace ballast::opencl {

void launch_general_product(const Call& call, Index group_size, PlanBuilder& builder);
CheckShape general_product_shape(Index group_size);
Index general_product_local_bytes(Index group_size, Type type);

}  // namespace ballast::opencl
