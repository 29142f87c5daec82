#pragma once

#include "backends/opencl/driver/compute.hpp"
#include "core/os/headroom.hpp"
#include "core/os/host_process.hpp"

namespace ballast::opencl {

// Creates an in-order command queue. Rusticl starts a thread for each, which inherits the floating-point mode, and
// aborts the process if it cannot.
class OwnQueue : public compute::command_queue {
 public:
  OwnQueue(const compute::context& context, const compute::device& device) : command_queue(created(context, device)) {}

 private:
  static command_queue created(const compute::context& context, const compute::device& device) {
    require_headroom({.memory_mib = 16, .threads = 1}, "create a command queue");
    const DefaultFloatingPoint mode;
    return {context, device};
  }
};

}  // namespace ballast::opencl
