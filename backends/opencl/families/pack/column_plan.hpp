// The pack family plans a conversion, an unfold or a fold as one launch that walks down the columns of the output.
#pragma once

#include "backends/opencl/families/pack/copy_plan.hpp"

namespace ballast::opencl {

bool goes_by_columns(const Call& call);
void launch_by_columns(const Call& call, const PackParameters& parameters, PlanBuilder& builder);
CheckShape column_check_shape(const Call& call, const PackParameters& parameters);

}  // namespace ballast::opencl
