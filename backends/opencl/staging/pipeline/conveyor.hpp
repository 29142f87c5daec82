#pragma once

#include <array>

#include "backends/opencl/driver/device.hpp"
#include "backends/opencl/driver/pinned_buffer.hpp"
#include "core/parallel_copy.hpp"

namespace ballast::opencl {

// The conveyor moves blocks between pageable host memory and the device through a few reused pinned buffers. It has a
// command queue for each direction, so that host copies, transfers and kernels overlap. It serves one call at a time.
class Conveyor {
 public:
  // Each direction has this many pinned buffers. The size limit of blocks and panels bounds the pinned memory.
  static constexpr std::size_t depth = 3;

  // Describes a download in progress. `arrived` is the pinned copy, which is valid once `transfers` have completed.
  struct Download {
    View arrived;
    Sequence transfers;
  };

  Conveyor(const Device& device, ThreadPool& threads);

  // Uploads `source` to `target`, its compact layout in a device buffer, after the event `free`. Returns the transfers.
  Sequence upload(const View& source, const View& target, const compute::event& free);
  // At most `depth` downloads may be waiting for `deliver`.
  Download download(const View& source, const compute::event& ready);
  void deliver(const Download& download, const View& target) noexcept {
    copy_in_parallel(download.arrived, target, threads_);
  }

  // Waits until all transfers have ended, whether or not they succeeded.
  void drain() noexcept;

 private:
  struct Pinned {
    std::unique_ptr<PinnedBuffer> memory;
    compute::event last_use;
  };
  struct Lane {
    OwnQueue queue;
    std::array<Pinned, depth> buffers{};
    std::size_t next = 0;
  };

  static Pinned& next_buffer(Lane& lane, Index bytes);

  Lane up_;
  Lane down_;
  ThreadPool& threads_;
};

}  // namespace ballast::opencl
