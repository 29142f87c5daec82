#pragma once

#include "ballast/lapack_call.hpp"

namespace ballast {

// Validates a LAPACK descriptor and converts it, with the same errors as read_call.
LapackCall read_lapack_call(const ballast_lapack_call* descriptor);

}  // namespace ballast
