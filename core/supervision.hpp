// `ballast run` and the processes under it communicate through these environment variables. This header links to no
// library, so that the preloaded libraries can use it.
#pragma once

namespace ballast {

// This is set for every process of a run. It tells the preloaded library to interpose on each BLAS that is loaded.
inline constexpr const char* run_variable = "BALLAST_RUN";

// In strict mode this is set to "PID:FILE". A process that fails creates FILE, then wakes PID with SIGCHLD, and the
// whole run fails. Otherwise the program might go on without its worker, or wait for it for ever.
inline constexpr const char* alarm_variable = "BALLAST_RUN_ALARM";

}  // namespace ballast
