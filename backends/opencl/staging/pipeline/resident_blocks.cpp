#include "backends/opencl/staging/pipeline/resident_blocks.hpp"

#include <limits>

#include "core/call_facts.hpp"

namespace ballast::opencl {

ResidentBlocks::Block& ResidentBlocks::operator[](const View& host_block) {
  const View view = runs_along_rows(host_block) ? host_block.transposed() : host_block;
  return blocks_[{host_address(view, view.offset), view.rows, view.cols, view.row_stride, view.col_stride, view.dense(),
                  view.upper}];
}

bool ResidentBlocks::evict(Index step) {
  Block* victim = nullptr;
  Index latest = step;
  for (auto& [key, block] : blocks_) {
    const Index next_use = block.uses.empty() ? std::numeric_limits<Index>::max() : block.uses.front();
    if (!block.lease || next_use <= latest) continue;
    victim = &block;
    latest = next_use;
  }
  if (victim != nullptr) victim->lease.reset();
  return victim != nullptr;
}

}  // namespace ballast::opencl
