#pragma once

#include "backends/opencl/solvers/workshop.hpp"

namespace ballast::opencl {

// Runs the self-check of one rung, and returns the kernels that it has run. Throws a KernelFault if it fails.
std::set<std::string_view> check_stage(const Workshop& workshop, const Rung& rung);

}  // namespace ballast::opencl
