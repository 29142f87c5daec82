#pragma once

#include <functional>
#include <memory>
#include <thread>

#include "backends/opencl/engine/engine.hpp"

namespace ballast::opencl {

// An engine for each context and device that callers' queues belong to.
//
// An engine's programs keep its context alive, and OpenCL does not say when the caller lets go of a context. It does
// say when a buffer dies, and a context outlives its buffers. So an engine goes soon after the last buffer that it has
// seen.
class CallerEngines {
 public:
  using Maker = std::function<std::shared_ptr<Engine>(const compute::context&, const compute::device&)>;

  CallerEngines();
  CallerEngines(const CallerEngines&) = delete;
  CallerEngines& operator=(const CallerEngines&) = delete;
  ~CallerEngines();

  // For a call with a queue. Not safe for two threads at once.
  std::shared_ptr<Engine> for_call(const Call& call, const Maker& make);

 private:
  struct Registry;

  void watch(cl_mem buffer, cl_context context);

  std::shared_ptr<Registry> registry_;  // the driver's callbacks may outlive this object
  std::thread reaper_;
};

}  // namespace ballast::opencl
