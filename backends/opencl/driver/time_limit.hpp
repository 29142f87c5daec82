// A driver's compiler, or a kernel that it has built, may never finish. OpenCL can cancel neither. So during a
// self-check, such calls run on another thread, which is abandoned if it takes too long.
#pragma once

#include <CL/cl.h>

#include <chrono>
#include <functional>

#include "core/error.hpp"

namespace ballast::opencl {

inline constexpr std::chrono::seconds hanging_time{120};

class Hang : public Error {
 public:
  Hang() : Error(Status::failed, "the self-check hangs for over {} s", hanging_time.count()) {}
};

// While one of these lives, `run_bounded` has a limit on this thread.
class TimeLimit {
 public:
  TimeLimit();
  TimeLimit(const TimeLimit&) = delete;
  TimeLimit& operator=(const TimeLimit&) = delete;
  ~TimeLimit();

  static bool applies();
};

// Calls `work`, which must own all that it uses, and passes on what it throws. Throws Hang when the limit has passed.
void run_bounded(cl_device_id device, std::function<void()> work);

// A device that has hung may hold locks or compute units for ever. Nothing of it is used or released again.
bool has_hung(cl_device_id device);

}  // namespace ballast::opencl
