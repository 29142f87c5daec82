#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <thread>

#include "backends/opencl/entry/engine.hpp"

namespace ballast::opencl {

// Holds what is known about the queue and the buffers of one call.
struct CallerObjects {
  cl_context context = nullptr;
  cl_device_id device = nullptr;
  OperandBuffers buffers{};
  std::shared_ptr<Engine> engine{};  // This is null before the first call on this context and device.
};

// Keeps an engine for each context and device that callers' queues belong to, and caches the properties of callers'
// buffers. It is thread-safe, and never calls the driver while it holds its lock.
//
// An engine's programs keep its context alive, so OpenCL never reports that the caller has released it. It does report
// when a buffer is destroyed. Once all the buffers that an engine has seen are destroyed, a background thread (the
// reaper) frees the engine's memory, and destroys the engine when the context's reference count shows no other holder.
// As OpenCL promises little about that count, the number of such idle engines is also bounded.
class CallerEngines {
 public:
  CallerEngines();
  CallerEngines(const CallerEngines&) = delete;
  CallerEngines& operator=(const CallerEngines&) = delete;
  ~CallerEngines();

  // Looks up the objects of a call with a queue. It queries the driver about a buffer only the first time.
  CallerObjects objects_of(const Call& call);

  // Keeps `engine` for later calls on these objects. Returns the one that is kept, which another thread may have made.
  std::shared_ptr<Engine> keep(const CallerObjects& objects, std::shared_ptr<Engine> engine);
  [[nodiscard]] std::vector<std::shared_ptr<Engine>> all() const;

 private:
  struct Registry;

  BufferFacts watch(cl_mem buffer);

  std::shared_ptr<Registry> registry_;  // The driver's callbacks may outlive this object.
  Once reaper_started_;
  std::thread reaper_;
};

}  // namespace ballast::opencl
