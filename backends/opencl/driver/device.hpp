#pragma once

#include <span>

#include "backends/opencl/driver/buffer_pool.hpp"
#include "backends/opencl/driver/discovery.hpp"
#include "backends/opencl/driver/sequence.hpp"
#include "backends/opencl/driver/shared_programs.hpp"
#include "backends/opencl/driver/spares.hpp"
#include "backends/opencl/model/plan.hpp"

namespace ballast::opencl {

// One device in one context, with what is kept for it between calls. Any thread may use it.
struct Device {
  Device(const compute::context& owner, const FoundDevice& found, const Settings& settings)
      : context(owner),
        handle(found.device),
        info(found.info),
        queue(context, handle),
        programs(context, handle, info, settings),
        buffers(context, info, settings.device_memory) {}

  // Enqueues one step of `plan`, with `scratch` standing in for the plan's scratch buffers. Throws a KernelFault if the
  // step does not build or launch.
  const compute::event& enqueue(const Plan& plan, const Step& step, std::span<const cl_mem> scratch,
                                Sequence& sequence);

  // An in-order queue on which no other thread enqueues.
  Spares<compute::command_queue>::Lease lease_queue() { return spare_queues.take(context, handle); }

  compute::context context;
  compute::device handle;
  DeviceInfo info;
  compute::command_queue queue;  // for the self-checks, so that they never wait behind a call
  Spares<compute::command_queue> spare_queues;
  SharedPrograms programs;
  BufferPool buffers;
};

// Throws a KernelFault if the launch behind a finished event failed.
void require_ran(const compute::event& event, const Launch& launch);

}  // namespace ballast::opencl
