#pragma once

#include <vector>

#include "ballast/call.hpp"

namespace ballast::test {

// Calls without data for gemm, symm, syrk, syr2k, trmm and trsm: each triangle, in both layouts.
std::vector<Call> level3_models(Type type);
Call gemm_model(Type type);

}  // namespace ballast::test
