#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "backends/opencl/engine/caller_engines.hpp"

namespace ballast::opencl {

// The devices, and an engine for each context in use. The driver starts with the first request, and every function
// throws with the cause if it cannot.
class Engines {
 public:
  explicit Engines(HostLink& host) : host_(host) {}

  std::span<const ballast_device> descriptions();
  // The device that runs calls on host memory.
  const FoundDevice& selected();
  const tuning::Database& database();

  // The selected device, in a context of our own.
  std::shared_ptr<Engine> own();
  std::shared_ptr<Engine> for_call(const Call& call);
  // As Engine::run, on the engine that the call belongs to.
  void run(const Call& call, bool& output_touched) { for_call(call)->run(call, output_touched); }

 private:
  std::unique_lock<std::recursive_mutex> lock();
  void discover();

  HostLink& host_;
  std::recursive_mutex mutex_;
  std::optional<Error> discovery_failure_;
  std::vector<FoundDevice> devices_;
  std::vector<ballast_device> descriptions_;
  std::size_t selected_ = 0;
  std::unique_ptr<tuning::Database> database_;
  std::shared_ptr<Engine> own_;
  CallerEngines callers_;
};

}  // namespace ballast::opencl
