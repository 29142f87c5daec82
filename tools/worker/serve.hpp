// Implements the hidden subcommand `worker`. It reads one JSON request per line from its parent process, and answers
// each with one line. These are the requests:
//
// prove       Goes to the OpenCL plugin as a control request.
// time        Takes {"family", "precision", "calls", "candidates", "rounds", "seconds"}, and times the candidates in
//             turns. Returns {"timings": [{"seconds", "spread", "speed", "unit"}]}. Seconds and speed are geometric
//             means over the calls, and spread is an arithmetic mean.
// first_call  Returns {"seconds", "error", "device"} for this process's first dgemm through libballast.
// job         See bench/drop_in/job.hpp.
#pragma once

#include "tools/command.hpp"

namespace ballast::tools {

Exit serve(const DeviceOptions& options);

}  // namespace ballast::tools
