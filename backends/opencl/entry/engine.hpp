#pragma once

#include <mutex>

#include "backends/opencl/proof/ladder.hpp"
#include "backends/opencl/proof/verify/verifier.hpp"
#include "backends/opencl/solvers/workshop.hpp"
#include "backends/opencl/staging/caller_buffers.hpp"
#include "backends/opencl/staging/pipeline/pipeline.hpp"
#include "backends/opencl/stream/stream.hpp"
#include "ballast/lapack_call.hpp"
#include "core/os/threads.hpp"

namespace ballast::opencl {

// Throws if the device cannot compute in this call's precision, not even by integer products.
void require_precision(const Call& call, const DeviceInfo& device);

// Runs calls on one device in one context, from any number of threads. The threads share caches, each behind a briefly
// held lock. A call owns or leases everything else that it needs, so it holds no lock while it waits.
class Engine {
 public:
  Engine(const compute::context& context, const FoundDevice& found, const tuning::Database& database, HostLink& host)
      : host_(host),
        settings_(host.settings()),
        device_(context, found, host.settings()),
        ladder_(device_, database, host),
        stages_(device_.info, host, ladder_),
        verifier_(device_, host.settings()) {
    if (!found.defect.empty()) host.log().warn("{}: {}", found.info.identity.name, found.defect);
  }

  // Runs the call, and retries on the ladder's next rung when a launch fails. If it throws, the call can still be run
  // elsewhere from the start, unless the error is Unfinished or its status is `output_lost`. Sets `output_touched` once
  // a launch may have written to the caller's buffers.
  void run(const Call& call, const OperandBuffers& buffers, bool& output_touched);

  // Builds and checks the kernels of all calls of this form, and touches no operand.
  void prepare(const Call& call);

  // Runs a LAPACK call as run_solver does. The caller's queue plays no part.
  void run(const LapackCall& call);
  [[nodiscard]] bool has_room_for(const LapackCall& call) const;

  // Leases a stream that no other thread uses until the lease ends.
  Spares<Stream>::Lease lease_stream() { return streams_.take(device_, ladder_); }

  // Tells the host about the integer products that have ended.
  void collect_tallies() noexcept;

  // Frees everything that is kept between calls, except the programs and the results of the self-check.
  void release_idle();

  // Serialises control requests, which change how the ladder behaves. BLAS calls never take this lock.
  [[nodiscard]] std::unique_lock<std::recursive_mutex> lock() { return std::unique_lock(control_); }
  Device& device() { return device_; }
  Ladder& ladder() { return ladder_; }
  [[nodiscard]] const Workshop& workshop() const { return workshop_; }

  // The last owner destroys the engine, unless its device has hung, as that would wait for ever.
  static std::shared_ptr<Engine> share(std::unique_ptr<Engine> engine);

 private:
  void run_on_host_memory(const Call& call, bool& output_touched);
  void run_in_tiles(const Call& call, MemoryTurn& turn);
  bool attempt(const Call& call, const OperandBuffers& buffers, Sequence& sequence, bool& output_touched);

  std::recursive_mutex control_;
  const HostLink& host_;
  const Settings& settings_;
  Device device_;
  Ladder ladder_;
  SolverLadder stages_;
  Spares<Stream> streams_;
  Verifier verifier_;
  MemoryTurn::Order host_calls_;
  ThreadPool copying_threads_{std::min(usable_cores(), 16)};  // More threads would not copy any faster.
  Spares<Conveyor> conveyors_;
  Spares<Kit> kits_;
  Workshop workshop_{device_, ladder_, stages_, streams_, conveyors_, kits_, copying_threads_};
};

}  // namespace ballast::opencl
