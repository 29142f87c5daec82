#pragma once

#include <span>

#include "backends/opencl/driver/buffer_pool.hpp"
#include "backends/opencl/driver/discovery.hpp"
#include "backends/opencl/driver/launch.hpp"
#include "backends/opencl/driver/own_queue.hpp"
#include "backends/opencl/driver/pinned_buffer.hpp"
#include "backends/opencl/driver/programs.hpp"
#include "backends/opencl/driver/spares.hpp"
#include "backends/opencl/driver/tallies.hpp"
#include "backends/opencl/model/plan.hpp"

namespace ballast::opencl {

// Holds one device in one context, and the resources that are kept between calls. It is thread-safe.
struct Device {
  // Small operands and results are transferred through pinned pages of this size.
  static constexpr Index page_bytes = 4096;

  Device(const compute::context& owner, const FoundDevice& found, const Settings& settings)
      : context(owner),
        handle(found.device),
        info(found.info),
        queue(context, handle),
        programs(context, handle, info, settings),
        buffers(context, info, settings.device_memory) {
    info.integer_scratch_bytes = std::min({buffers.limit() / 8, buffers.largest_block(), Index{2} << 30});
  }

  // Builds the launch's program if need be, enqueues it and returns its event. Users' data goes through a Stream
  // instead, which takes only kernels that have passed the self-check.
  const compute::event& enqueue_unproven(const Launch& launch, std::span<const cl_mem> scratch, Sequence& sequence) {
    enqueue(launch, *programs.kernel(launch.program, launch.kernel), scratch, sequence, Tracking::by_event);
    return sequence.last();
  }

  // Leases an in-order command queue that no other thread uses.
  Spares<OwnQueue>::Lease lease_queue() { return spare_queues.take(context, handle); }
  Spares<PinnedBuffer>::Lease lease_page() { return spare_pages.take(context, handle, page_bytes); }

  void release_idle() {
    buffers.release_idle();
    tallies.release_idle();
    spare_pages.release_idle();
    spare_queues.release_idle();
  }

  compute::context context;
  compute::device handle;
  DeviceInfo info;
  OwnQueue queue;  // Self-checks use this queue, so that they never wait behind a call.
  Spares<OwnQueue> spare_queues;
  Spares<PinnedBuffer> spare_pages;
  Programs programs;
  BufferPool buffers;
  Tallies tallies;
};

}  // namespace ballast::opencl
