#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "backends/opencl/entry/caller_engines.hpp"
#include "tuning_db/costs/costs.hpp"

namespace ballast::opencl {

// Holds the devices, and an engine for each context in use. The driver starts on first use; if it cannot, the function
// that needs it throws with the cause.
class Engines {
 public:
  explicit Engines(HostLink& host) : host_(host), integer_double_(integer_double_setting(host.log())) {}

  std::span<const ballast_device> descriptions();
  // Returns the device that runs calls on host memory.
  const FoundDevice& selected();
  // Returns the devices that may run such calls, with their indices: the selected one first, then the next best.
  std::vector<std::pair<std::size_t, const FoundDevice*>> candidates();
  // Returns the devices that cannot be used. They are known even when no device is usable.
  std::span<const SkippedDevice> skipped();
  // Returns the costs of the selected device, or null if it has not been measured.
  const costs::DeviceCosts* measured_costs();
  const tuning::Database& database();

  // Returns the engine of the selected device, in a context of our own.
  std::shared_ptr<Engine> own() { return own(0); }

  // Returns the engine of a caller's context and device.
  std::shared_ptr<Engine> callers(const CallerObjects& objects);

  // Looks up the queue and buffers of a call with a queue, and throws an Error, `invalid`, if they do not suit it.
  CallerObjects checked_objects_of(const Call& call);
  // Calls Engine::run on the engine that the call belongs to. A call without a queue has no `objects`, and moves on to
  // the next candidate device when no context can be created or no kernels work for it.
  void run(const Call& call, const CallerObjects& objects, bool& output_touched);

  // Tells the host about the integer products on callers' queues that have ended. It starts no driver.
  void collect_tallies();
  void override_least_integer_extent(Index extent) { least_integer_extent_ = extent; }

 private:
  std::unique_lock<std::recursive_mutex> lock();
  void discover();
  const costs::Costs& measured();
  FoundDevice with_integer_choice(FoundDevice found);
  std::shared_ptr<Engine> own(std::size_t rank);
  std::shared_ptr<Engine> first_engine_for(const CallerObjects& objects);
  bool move_on(std::size_t& rank, const Call& call, const std::exception& cause);

  HostLink& host_;
  IntegerDouble integer_double_;
  std::optional<Index> least_integer_extent_;
  std::atomic<bool> is_used_{false};
  std::recursive_mutex mutex_;
  std::optional<Error> discovery_failure_;
  std::vector<FoundDevice> devices_;
  std::vector<ballast_device> descriptions_;
  std::vector<SkippedDevice> skipped_;
  std::vector<std::size_t> ranked_;  // These are the candidates' indices in `devices_`, best first.
  std::optional<costs::Costs> measured_;
  std::unique_ptr<tuning::Database> database_;
  std::map<std::size_t, std::shared_ptr<Engine>> own_;  // The key is a position in `ranked_`.
  CallerEngines callers_;
};

}  // namespace ballast::opencl
