// These functions describe the work of a call, for routing and for the report.
#pragma once

#include <string>

#include "ballast/call.hpp"

namespace ballast {

// Returns the name of the equivalent BLAS routine, such as "dsyrk". A gemm with one column counts as a gemv.
std::string routine_name(const Call& call);

// Returns the number of operand bytes that a call reads, plus those that it writes.
double operand_bytes(const Call& call);

}  // namespace ballast
