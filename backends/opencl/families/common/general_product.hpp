// The general product kernel can run any mul. Three families use it for the forms that their faster kernels cannot run.
// It depends on none of their parameters but group_size, so that they can share one build.
#pragma once

#include "backends/opencl/model/plan.hpp"

namespace ballast::opencl {

void launch_general_product(const Call& call, Index group_size, PlanBuilder& builder);
CheckShape general_product_shape(Index group_size);
Index general_product_local_bytes(Index group_size, Type type);

}  // namespace ballast::opencl
