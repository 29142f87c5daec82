// Large products and solves on host memory: tile by tile, with copies, transfers and kernels overlapped.
#pragma once

#include <functional>
#include <vector>

#include "backends/opencl/driver/memory_turn.hpp"
#include "backends/opencl/staging/pipeline/conveyor.hpp"

namespace ballast::opencl {

// The device failed after some tiles of the output were complete. The others are untouched.
class Unfinished : public Error {
 public:
  Unfinished(std::string_view cause, std::vector<Call> rest)
      : Error(Status::failed, "{}", cause), rest_(std::move(rest)) {}

  // The calls on host memory that, in order, finish the work.
  [[nodiscard]] const std::vector<Call>& rest() const { return rest_; }

 private:
  std::vector<Call> rest_;
};

// Whether the call is large enough to gain from the pipeline, or too large to run without it.
bool suits_pipeline(const Call& call, const Device& device);

// Enqueues a call on device buffers. It throws `output_lost` if it failed in a way that a second try may not.
using StepRunner = std::function<void(const Call&, Sequence&)>;

// A tile of the host's output changes only once all of its result has arrived. Throws Unfinished if it fails after
// that.
void run_pipelined(const Call& call, Device& device, Conveyor& conveyor, MemoryTurn& turn, const StepRunner& run_step);

}  // namespace ballast::opencl
