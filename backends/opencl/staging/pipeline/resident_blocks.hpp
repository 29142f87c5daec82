#pragma once

#include <deque>
#include <map>
#include <tuple>

#include "backends/opencl/driver/buffer_pool.hpp"
#include "ballast/view.hpp"

namespace ballast::opencl {

// Tracks which blocks of the inputs are on the device. It knows every use in advance, so when memory is short it can
// evict the block whose next use is furthest away. Otherwise no block is uploaded twice.
class ResidentBlocks {
 public:
  struct Block {
    std::deque<Index> uses;   // These are the remaining steps that read the block.
    BufferPool::Lease lease;  // This is null while the block is not on the device.
  };

  // A block shares its entry with its transpose and its conjugate.
  Block& operator[](const View& host_block);

  // Evicts the block whose next use is furthest away, unless `step` itself needs it. Returns whether there was one.
  bool evict(Index step);

 private:
  std::map<std::tuple<const std::byte*, Index, Index, Index, Index, bool, bool>, Block> blocks_;
};

}  // namespace ballast::opencl
