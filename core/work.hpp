// What a call amounts to, for routing and the report.
#pragma once

#include <string>

#include "ballast/call.hpp"

namespace ballast {

// The BLAS routine that a call amounts to, as in "dsyrk": a gemm with one column is a gemv.
std::string routine_name(const Call& call);

// The bytes of its operands that a call reads, plus those that it writes.
double operand_bytes(const Call& call);

}  // namespace ballast
