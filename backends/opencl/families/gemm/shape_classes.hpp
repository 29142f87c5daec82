// Sorts products into the classes that have parameters of their own.
#pragma once

#include "backends/opencl/families/gemm/variant.hpp"

namespace ballast::opencl::gemm {

// Returns a call without data.
Call dense_product(Type type, Index m, Index n, Index k, bool transpose_a = false, bool transpose_b = false);

// This never returns ShapeClass::integer.
ShapeClass class_by_shape(const Call& call, const DeviceInfo& device);

// Returns the calls that the tuner times for a class.
std::vector<Call> products_of_class(Type type, ShapeClass shape, const DeviceInfo& device);

}  // namespace ballast::opencl::gemm
