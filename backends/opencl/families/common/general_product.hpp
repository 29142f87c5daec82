// The kernel that takes any mul. Three families keep it for the forms that their faster kernels do not take. Of
// their parameters it sees group_size alone, so that they can share one build.
#pragma once

#include "backends/opencl/model/plan.hpp"

namespace ballast::opencl {

void launch_general_product(const Call& call, const Parameters& parameters, PlanBuilder& builder);
CheckShape general_product_shape(const Parameters& parameters);
Index general_product_local_bytes(const Parameters& parameters, Type type);

}  // namespace ballast::opencl
