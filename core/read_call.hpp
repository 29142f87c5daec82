#pragma once

#include "ballast/call.hpp"

namespace ballast {

// Validates a descriptor and converts it to a Call. This is the one place where descriptors are checked. It throws an
// Error that names the cause, with Status::invalid for a malformed call and Status::unsupported for one from a newer
// ABI. In the result, unused fields are cleared, the scalars are rounded to the call's precision, bands are no wider
// than their matrix, and a real Hermitian matrix is symmetric.
Call read_call(const ballast_call* descriptor);

}  // namespace ballast
