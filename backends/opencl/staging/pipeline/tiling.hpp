// Cuts a product or solve into tiles of the output that do not depend on one another. No function touches memory.
#pragma once

#include <vector>

#include "ballast/call.hpp"

namespace ballast::opencl {

struct Tile {
  Range rows;
  Range cols;
  Index item = 0;  // This is the index within the batch.
};

// One block of an operand takes at most this many bytes; a solve's panel of right-hand sides may take twice as many.
inline constexpr Index largest_block_bytes = Index{32} << 20;

// Returns whether `Tiling` can cut the call: it must be a product or solve, in full storage, with inputs to read. At
// most one operand may be structured, and none in a half type.
bool can_be_tiled(const Call& call);

class Tiling {
 public:
  // Blocks are small enough for a step to fit in `memory` many times over, and in a buffer of `largest_buffer` bytes.
  Tiling(const Call& call, Index memory, Index largest_buffer);

  // Returns the tiles in an order that reuses the blocks which fit in memory.
  [[nodiscard]] const std::vector<Tile>& tiles() const { return tiles_; }
  [[nodiscard]] View output(const Tile& tile) const;
  [[nodiscard]] bool reads_output() const;
  [[nodiscard]] Type type() const { return call_.type(); }

  // Returns the calls that, in order, compute a tile in `place`, which is `output(tile)` or a copy of it. Their other
  // operands are blocks of the original operands.
  [[nodiscard]] std::vector<Call> steps(const Tile& tile, const View& place) const;

  // Returns the most memory that one step's operands and scratch can take.
  [[nodiscard]] Index step_bytes() const { return step_bytes_; }

 private:
  void cut_product(Index block, Index memory);
  void cut_solve(Index block);
  [[nodiscard]] std::vector<Call> product_steps(const Call& item, const Tile& tile, const View& place) const;
  [[nodiscard]] std::vector<Call> triangular_steps(const Call& item, const View& place) const;

  Call call_;
  std::vector<Range> inner_;  // The inner dimension is cut into these ranges.
  std::vector<Tile> tiles_;
  Index step_bytes_ = 0;
};

}  // namespace ballast::opencl
