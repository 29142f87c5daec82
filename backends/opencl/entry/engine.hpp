#pragma once

#include <mutex>

#include "backends/opencl/proof/ladder.hpp"
#include "backends/opencl/proof/verify/verifier.hpp"
#include "backends/opencl/staging/caller_buffers.hpp"
#include "backends/opencl/staging/pipeline/pipeline.hpp"
#include "backends/opencl/stream/stream.hpp"
#include "core/os/threads.hpp"

namespace ballast::opencl {

// Throws if the device cannot compute in this call's precision.
void require_precision(const Call& call, const DeviceInfo& device);

// Runs calls on one device in one context, from any number of threads. They share caches, each behind a short lock.
// All else that a call needs is its own or leased, so it holds no lock while it waits.
class Engine {
 public:
  Engine(const compute::context& context, const FoundDevice& found, const tuning::Database& database, HostLink& host)
      : settings_(host.settings()),
        device_(context, found, host.settings()),
        ladder_(device_, database, host),
        verifier_(device_, host.settings()) {}

  // Steps down and tries again when a launch fails. If it throws, the call can still be run elsewhere from the start,
  // unless the error is Unfinished or its status is `output_lost`. Sets `output_touched` once a launch may have written
  // to the caller's buffers.
  void run(const Call& call, const OperandBuffers& buffers, bool& output_touched);

  // A stream that no other thread uses until the lease ends.
  Spares<Stream>::Lease lease_stream() { return streams_.take(device_, ladder_); }

  // Frees all that is kept between calls, but for programs and what the self-check has shown.
  void release_idle();

  // For control requests, which change how the ladder behaves and so take turns. No call takes it.
  [[nodiscard]] std::unique_lock<std::recursive_mutex> lock() { return std::unique_lock(control_); }
  Device& device() { return device_; }
  Ladder& ladder() { return ladder_; }

 private:
  void run_on_host_memory(const Call& call, bool& output_touched);
  void run_in_tiles(const Call& call, MemoryTurn& turn);
  bool attempt(const Call& call, const OperandBuffers& buffers, Sequence& sequence, bool& output_touched);

  std::recursive_mutex control_;
  const Settings& settings_;
  Device device_;
  Ladder ladder_;
  Spares<Stream> streams_;
  Verifier verifier_;
  MemoryTurn::Order host_calls_;
  ThreadPool copying_threads_{std::min(usable_cores(), 16)};  // More would not move memory any faster.
  Spares<Conveyor> conveyors_;
};

}  // namespace ballast::opencl
