// What `ballast run` and the processes under it tell each other. It needs no library, so that the preloaded ones can
// use it.
#pragma once

namespace ballast {

// Set for every process of a run. It has the preloaded library put gates in front of each BLAS that is loaded.
inline constexpr const char* run_variable = "BALLAST_RUN";

// Set in strict mode to "PID:FILE". A process that fails makes the file, then wakes that process with SIGCHLD. The
// whole run then fails, where the program might have gone on without its worker, or waited for it for ever.
inline constexpr const char* alarm_variable = "BALLAST_RUN_ALARM";

}  // namespace ballast
