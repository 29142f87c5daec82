// These functions of the pack family plan a move, whose output may overlap its input.
#pragma once

#include <vector>

#include "backends/opencl/families/pack/copy_plan.hpp"

namespace ballast::opencl {

Path choose_move(const Call& call, const PackParameters& parameters, const DeviceInfo& device);
std::vector<Path> move_paths(const Call& call, const PackParameters& parameters, const DeviceInfo& device);
// Returns whether this is the path that transposes a square matrix in place. That path reads c instead of a.
bool needs_square(Path path);

void plan_move(const Call& call, const PackParameters& parameters, Path path, PlanBuilder& builder);

}  // namespace ballast::opencl
