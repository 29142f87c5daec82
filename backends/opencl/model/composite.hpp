// A composite call is one that no family takes whole. It is planned as several calls that families do take.
#pragma once

#include "backends/opencl/model/plan.hpp"

namespace ballast::opencl {

bool is_composite(const Call& call);
void add_composite(const Call& call, PlanBuilder& builder);

}  // namespace ballast::opencl
