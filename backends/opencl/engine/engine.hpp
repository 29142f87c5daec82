#pragma once

#include <mutex>
#include <optional>

#include "backends/opencl/ladder/ladder.hpp"
#include "backends/opencl/pipeline/pipeline.hpp"
#include "backends/opencl/verify/verifier.hpp"

namespace ballast::opencl {

// Throws if the device cannot compute in this call's precision.
void require_precision(const Call& call, const DeviceInfo& device);

// Runs calls on one device in one context, one at a time.
class Engine {
 public:
  Engine(const compute::context& context, const FoundDevice& found, const tuning::Database& database, HostLink& host)
      : device_(context, found, host.settings()),
        ladder_(device_, database, host),
        verifier_(device_, host.settings()) {}

  // Steps down and tries again when a launch fails. If it throws, the call can still be run elsewhere from the start,
  // unless the error is Unfinished or its status is `output_lost`. Sets `output_touched` once a launch may have written
  // to the caller's buffers.
  void run(const Call& call, bool& output_touched);

  // Hold the lock while using the device or the ladder directly.
  [[nodiscard]] std::unique_lock<std::recursive_mutex> lock() { return std::unique_lock(mutex_); }
  Device& device() { return device_; }
  Ladder& ladder() { return ladder_; }

 private:
  void run_in_tiles(const Call& call);
  bool attempt(const Call& call, Sequence& sequence, bool& output_touched);

  std::recursive_mutex mutex_;
  Device device_;
  Ladder ladder_;
  Verifier verifier_;
  std::optional<Conveyor> conveyor_;
};

}  // namespace ballast::opencl
