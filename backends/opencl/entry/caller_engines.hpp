#pragma once

#include <functional>
#include <memory>
#include <thread>

#include "backends/opencl/stream/engine.hpp"

namespace ballast::opencl {

// An engine for each context and device that callers' queues belong to.
//
// An engine's programs keep its context alive, so OpenCL never says that the caller has let go of it. It does say when
// a buffer dies. Once all the buffers that an engine has seen are dead, the engine frees its memory, and it goes when
// the context's reference count shows no holder but itself. As OpenCL promises little of that count, only a bounded
// number of such idle engines is kept.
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
