// The pack family's plans for a move, whose output may lie over its input.
#pragma once

#include <vector>

#include "backends/opencl/families/pack/copy_plan.hpp"

namespace ballast::opencl {

Path choose_move(const Call& call, const PackParameters& parameters, const DeviceInfo& device);
std::vector<Path> move_paths(const Call& call, const PackParameters& parameters, const DeviceInfo& device);
// Whether the path is the one that transposes a square where it lies. It reads c in place of a.
bool needs_square(Path path);

void plan_move(const Call& call, const PackParameters& parameters, Path path, PlanBuilder& builder);

}  // namespace ballast::opencl
