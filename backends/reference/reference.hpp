// These plain C++ routines on host memory are the last fallback, and the oracle of the self-check and the tests.
#pragma once

#include "ballast/call.hpp"

namespace ballast::reference {

bool supports(const Call& call);

// Runs a call that `read_call` would accept. Throws an Error, with the output untouched, if `supports` rejects it.
void run(const Call& call);

}  // namespace ballast::reference
