#pragma once

#include <vector>

#include "ballast/call.hpp"

namespace ballast::test {

// Returns calls without data for gemm, symm, syrk, syr2k, trmm and trsm. They cover both triangles and both layouts.
std::vector<Call> level3_models(Type type);
Call gemm_model(Type type);

}  // namespace ballast::test
