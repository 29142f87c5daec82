// The hidden subcommand `worker`. It reads one JSON request a line from its parent, and answers each with a line.
//
// prove       As in the OpenCL plugin's control requests.
// time        {"family", "precision", "calls", "candidates", "rounds", "seconds"} Times the candidates in turns.
//             -> {"timings": [{"seconds", "spread", "speed", "unit"}]}, as geometric means over the calls.
// first_call  -> {"seconds", "error"} of this process's first dgemm through libballast.
// job         See bench/drop_in/job.hpp.
#pragma once

#include "tools/command.hpp"

namespace ballast::tools {

Exit serve(const DeviceOptions& options);

}  // namespace ballast::tools
