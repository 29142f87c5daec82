#pragma once

#include <deque>
#include <map>
#include <tuple>

#include "backends/opencl/driver/buffer_pool.hpp"
#include "ballast/view.hpp"

namespace ballast::opencl {

// Which blocks of the inputs are on the device. It is told of every use beforehand, so when memory is short it can give
// up the block that is needed last, and otherwise no block goes up twice.
class ResidentBlocks {
 public:
  struct Block {
    std::deque<Index> uses;   // the steps still to come that read it
    BufferPool::Lease lease;  // null while it is not on the device
  };

  // A block and its transpose or conjugate are one.
  Block& operator[](const View& host_block);

  // Gives up the block that is needed last, unless `step` itself needs it. Returns whether there was one.
  bool evict(Index step);

 private:
  std::map<std::tuple<const std::byte*, Index, Index, Index, Index, bool, bool>, Block> blocks_;
};

}  // namespace ballast::opencl
