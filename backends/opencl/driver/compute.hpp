// Includes the parts of Boost.Compute that we use. We avoid its global queue and program cache, which are destroyed at
// exit.
#pragma once

#include <boost/compute/buffer.hpp>
#include <boost/compute/command_queue.hpp>
#include <boost/compute/context.hpp>
#include <boost/compute/device.hpp>
#include <boost/compute/event.hpp>
#include <boost/compute/kernel.hpp>
#include <boost/compute/platform.hpp>
#include <boost/compute/program.hpp>

namespace ballast::opencl {

namespace compute = boost::compute;

// Throws on an OpenCL error. It serves the few calls that Boost.Compute does not wrap, or whose errors it drops.
inline void require_success(cl_int code) {
  if (code != CL_SUCCESS) throw compute::opencl_error(code);
}

inline bool is_out_of_memory(const compute::opencl_error& error) {
  return error.error_code() == CL_MEM_OBJECT_ALLOCATION_FAILURE || error.error_code() == CL_OUT_OF_HOST_MEMORY;
}

}  // namespace ballast::opencl
