// Cuts a product or solve into tiles of the output that do not depend on one another. No function touches memory.
#pragma once

#include <vector>

#include "ballast/call.hpp"

namespace ballast::opencl {

struct Tile {
  Range rows;
  Range cols;
  Index item = 0;  // of a batch
};

// The most bytes in one block of an operand; a solve's panel of right-hand sides may take twice as many.
inline constexpr Index largest_block_bytes = Index{32} << 20;

// Whether a call is one that `Tiling` can cut: a product or solve, in full storage, with inputs to read.
bool can_be_tiled(const Call& call);

class Tiling {
 public:
  // Blocks are small enough for a step to fit in `memory` many times over, and in a buffer of `largest_buffer` bytes.
  Tiling(const Call& call, Index memory, Index largest_buffer);

  // In an order that reuses the blocks which fit in memory.
  [[nodiscard]] const std::vector<Tile>& tiles() const { return tiles_; }
  [[nodiscard]] View output(const Tile& tile) const;
  [[nodiscard]] bool reads_output() const;

  // The calls that, in order, compute a tile in `place`: `output(tile)` or a copy of it. Their other operands are
  // blocks of the call's own.
  [[nodiscard]] std::vector<Call> steps(const Tile& tile, const View& place) const;

  // What a step's operands and scratch can take.
  [[nodiscard]] Index step_bytes() const { return step_bytes_; }

 private:
  void cut_product(Index block, Index memory);
  void cut_solve(Index block);
  [[nodiscard]] std::vector<Call> product_steps(const Call& item, const Tile& tile, const View& place) const;
  [[nodiscard]] std::vector<Call> triangular_steps(const Call& item, const View& place) const;

  Call call_;
  std::vector<Range> inner_;  // the cuts of the inner extent
  std::vector<Tile> tiles_;
  Index step_bytes_ = 0;
};

}  // namespace ballast::opencl
