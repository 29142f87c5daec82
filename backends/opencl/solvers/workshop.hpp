#pragma once

#include "backends/opencl/solvers/kit.hpp"
#include "backends/opencl/staging/pipeline/conveyor.hpp"
#include "backends/opencl/stream/stream.hpp"

namespace ballast::opencl {

// Lends the solvers what an engine keeps between calls.
struct Workshop {
  Device& device;
  Ladder& families;
  SolverLadder& stages;
  Spares<Stream>& streams;
  Spares<Conveyor>& conveyors;
  Spares<Kit>& kits;
  ThreadPool& threads;
};

}  // namespace ballast::opencl
