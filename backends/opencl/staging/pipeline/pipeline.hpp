// The pipeline runs large products and solves on host memory tile by tile, and overlaps copies, transfers and kernels.
#pragma once

#include <functional>
#include <vector>

#include "backends/opencl/driver/memory_turn.hpp"
#include "backends/opencl/staging/pipeline/conveyor.hpp"

namespace ballast::opencl {

// Reports that the device failed after some tiles of the output were complete. The others are untouched.
class Unfinished : public Error {
 public:
  Unfinished(std::string_view cause, std::vector<Call> rest)
      : Error(Status::failed, "{}", cause), rest_(std::move(rest)) {}

  // Returns the calls on host memory that finish the work when run in order.
  [[nodiscard]] const std::vector<Call>& rest() const { return rest_; }

 private:
  std::vector<Call> rest_;
};

// Returns whether the call is large enough to gain from the pipeline, or too large to run without it.
bool suits_pipeline(const Call& call, const Device& device);

// Enqueues a call on device buffers. It throws `output_lost` after a failure that a retry may avoid.
using StepRunner = std::function<void(const Call&, Sequence&)>;

// A tile of the host's output changes only once all of its result has arrived. Throws Unfinished if it fails after any
// tile has changed.
void run_pipelined(const Call& call, Device& device, Conveyor& conveyor, MemoryTurn& turn, const StepRunner& run_step);

}  // namespace ballast::opencl
