// A program that is already running, such as Python, can attach the gates to a handle of its own, and detach them
// again. The gates stay in place meanwhile, because other threads may be inside them. None of this is part of the
// stable ABI.
#pragma once

#include <atomic>

#include "ballast/ballast.h"

namespace ballast::preload {

// Hears of a call that failed on the attached handle. The program's own routine then computes it.
using FailureHandler = void (*)(const char* routine, const char* cause);

inline constinit std::atomic<ballast_handle*> attached_handle{nullptr};
inline constinit std::atomic<FailureHandler> failure_handler{nullptr};

}  // namespace ballast::preload

extern "C" {

// Puts gates on each BLAS and LAPACK that is loaded, now or later, and sends their calls to `handle`, which must never
// be closed. Returns how many libraries have gates, or -1 if the gates use another libballast than that of `table`.
BALLAST_EXPORT int ballast_attach(const ballast_plugin* table, ballast_handle* handle,
                                  ballast::preload::FailureHandler on_failure);
// Gives the calls back to the program's own libraries, or to `ballast run` if that started the program.
BALLAST_EXPORT void ballast_detach();
}
