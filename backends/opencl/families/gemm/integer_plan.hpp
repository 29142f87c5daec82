// Plans a product of doubles as 17 products of bytes. docs/integer-double.md explains the method.
#pragma once

#include "backends/opencl/families/gemm/variant.hpp"

namespace ballast::opencl::gemm {

// Returns whether the device's settings and measurements ask for integer products in this call.
bool takes_integers(const Call& call, const DeviceInfo& device);

// A, B and C may have any strides.
void add_integer_launches(const Call& call, const Config& config, PlanBuilder& builder);

std::vector<CheckShape> integer_check_shapes(const Config& config);

}  // namespace ballast::opencl::gemm
