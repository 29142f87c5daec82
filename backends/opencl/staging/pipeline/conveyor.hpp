#pragma once

#include <array>

#include "backends/opencl/driver/device.hpp"
#include "backends/opencl/driver/pinned_buffer.hpp"
#include "core/thread_pool.hpp"

namespace ballast::opencl {

// As copy_stored. One thread alone moves a fifth of what the memory can.
void copy_in_parallel(const View& from, const View& to, ThreadPool& threads) noexcept;

// Moves blocks between ordinary host memory and the device through a few reused pinned buffers, on a queue for each
// direction, so that copies, transfers and kernels overlap. It serves one call at a time.
class Conveyor {
 public:
  // Of each direction. No buffer is larger than the largest block or panel, which bounds the pinned memory.
  static constexpr std::size_t depth = 3;

  // A block on its way back. `arrived` is the pinned copy, whole once `transfers` have completed.
  struct Download {
    View arrived;
    Sequence transfers;
  };

  Conveyor(const Device& device, ThreadPool& threads);

  // `target` is the compact layout of `source`, in a buffer that is free after `free`. Gives the transfers.
  Sequence upload(const View& source, const View& target, const compute::event& free);
  // At most `depth` downloads may be waiting for `deliver`.
  Download download(const View& source, const compute::event& ready);
  void deliver(const Download& download, const View& target) noexcept {
    copy_in_parallel(download.arrived, target, threads_);
  }

  // Waits until no transfer is under way, whatever came of them.
  void drain() noexcept;

 private:
  struct Pinned {
    std::unique_ptr<PinnedBuffer> memory;
    compute::event last_use;
  };
  struct Lane {
    compute::command_queue queue;
    std::array<Pinned, depth> buffers{};
    std::size_t next = 0;
  };

  static Pinned& next_buffer(Lane& lane, Index bytes);

  Lane up_;
  Lane down_;
  ThreadPool& threads_;
};

}  // namespace ballast::opencl
