#pragma once

#include "ballast/call.hpp"

namespace ballast {

// The one place where descriptors are checked. Throws an Error that names the cause: `invalid` for a malformed call,
// `unsupported` for one from a newer ABI. In the result, fields without meaning are cleared, the scalars are rounded
// to the call's precision, bands are no wider than their matrix, and a real Hermitian matrix is symmetric.
Call read_call(const ballast_call* descriptor);

}  // namespace ballast
