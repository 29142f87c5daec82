#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <thread>

#include "backends/opencl/entry/engine.hpp"

namespace ballast::opencl {

// What is known of the queue and the buffers of one call.
struct CallerObjects {
  cl_context context = nullptr;
  cl_device_id device = nullptr;
  OperandBuffers buffers{};
  std::shared_ptr<Engine> engine{};  // It is null before the first call on this context and device.
};

// Keeps an engine for each context and device that callers' queues belong to, and the facts of callers' buffers. Any
// thread may use it, and none calls the driver while it keeps another out.
//
// An engine's programs keep its context alive, so OpenCL never says that the caller has let go of it. It does say when
// a buffer dies. Once all the buffers that an engine has seen are dead, the engine frees its memory, and it goes when
// the context's reference count shows no holder but itself. As OpenCL promises little of that count, only a bounded
// number of such idle engines is kept.
class CallerEngines {
 public:
  CallerEngines();
  CallerEngines(const CallerEngines&) = delete;
  CallerEngines& operator=(const CallerEngines&) = delete;
  ~CallerEngines();

  // Looks up the objects of a call with a queue. It asks the driver about a buffer only when it first meets it.
  CallerObjects objects_of(const Call& call);

  // Keeps `engine` for later calls on these objects. Returns the one that is kept, which another thread may have made.
  std::shared_ptr<Engine> keep(const CallerObjects& objects, std::shared_ptr<Engine> engine);

 private:
  struct Registry;

  BufferFacts watch(cl_mem buffer);

  std::shared_ptr<Registry> registry_;  // The driver's callbacks may outlive this object.
  Once reaper_started_;
  std::thread reaper_;
};

}  // namespace ballast::opencl
