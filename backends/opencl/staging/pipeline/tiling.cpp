#include "backends/opencl/staging/pipeline/tiling.hpp"

#include <cmath>
#include <optional>

#include "core/call_facts.hpp"
#include "core/integers.hpp"
#include "core/ranges_of.hpp"

namespace ballast::opencl {
namespace {

// With fewer blocks, those of one step and the tiles being downloaded would leave no room to keep any for reuse.
constexpr Index fewest_blocks_in_memory = 24;

Index square_root(Index value) { return std::max<Index>(static_cast<Index>(std::sqrt(static_cast<double>(value))), 1); }

// Cuts `extent` into nearly equal parts of at most `longest`. Large parts start on multiples of the kernels' tiles.
std::vector<Range> cut(Index extent, Index longest) {
  const Index grain = longest >= 512 ? 128 : 1;
  const Index parts = divide_up(extent, std::max<Index>(longest / grain * grain, 1));
  return ranges_of(extent, extent <= longest ? extent : round_up(divide_up(extent, parts), grain));
}

bool is_stored(const View& view, Range rows, Range cols) {
  return view.structure == Structure::general || rows.begin == cols.begin || view.upper == (rows.begin < cols.begin);
}

// Returns a block of the full matrix that a view stands for, or nothing where it is zero. The rows and columns of a
// structured matrix must be cut at the same places.
std::optional<View> block_of(const View& view, Range rows, Range cols) {
  if (view.structure != Structure::general && rows.begin == cols.begin) return view.diagonal_block(rows);
  if (is_stored(view, rows, cols)) return view.block(rows, cols);
  if (view.structure == Structure::triangular) return std::nullopt;
  return primed(view.block(cols, rows), view);
}

}  // namespace

bool can_be_tiled(const Call& call) {
  const auto structured = [](const View& view) { return view.structure != Structure::general ? 1 : 0; };
  return is_full_product_or_solve(call) &&
         structured(call.a) + structured(call.b) + structured(call.c) <= (is_half(call.type()) ? 0 : 1);
}

Tiling::Tiling(const Call& call, Index memory, Index largest_buffer) : call_(call) {
  // A quarter of the largest buffer leaves room for a panel, and for the padding of columns.
  const Index bytes = std::min({largest_block_bytes, memory / fewest_blocks_in_memory, largest_buffer / 4});
  const Index block = std::max<Index>(bytes / bytes_of(call.type()), 1);
  step_bytes_ = 4 * bytes;
  if (applies_triangle(call.operation)) {
    cut_solve(block);
  } else {
    cut_product(block, memory / bytes_of(call.type()));
  }
  const std::vector<Tile> of_one_item = tiles_;
  for (Index item = 1; item < call.batch_count; ++item) {
    for (const Tile& tile : of_one_item) tiles_.push_back({tile.rows, tile.cols, item});
  }
}

void Tiling::cut_solve(Index block) {
  inner_ = cut(call_.a.rows, square_root(block));
  for (const Range cols : cut(call_.c.cols, 2 * block / call_.c.rows)) tiles_.push_back({{0, call_.c.rows}, cols});
}

void Tiling::cut_product(Index block, Index memory) {
  const Index m = call_.c.rows, n = call_.c.cols, k = call_.a.cols;
  // A half type would be rounded between the steps along k, so k is not cut.
  const bool cuts_k = !is_half(call_.type());
  const Index edge = cuts_k ? square_root(block) : std::clamp<Index>(block / k, 1, square_root(block));
  const Index depth = cuts_k ? std::min(k, edge) : k;
  // An extent may exceed `edge` when the extents that it is paired with are short.
  const auto longest = [&](Index other, Index another) { return std::max(edge, block / std::max(other, another)); };
  const bool structured = !call_.a.dense() || !call_.b.dense() || !call_.c.dense();
  const std::vector<Range> rows = cut(m, structured ? edge : longest(std::min(n, edge), depth));
  const std::vector<Range> cols = cut(n, structured ? edge : longest(rows[0].size(), depth));
  inner_ = cut(k, !cuts_k ? k : call_.a.dense() && call_.b.dense() ? longest(rows[0].size(), cols[0].size()) : edge);

  // A band of tile rows keeps its part of a in device memory, while the columns of b stream through once.
  const Index room = memory - 9 * block - k * cols[0].size();
  const Index bands = divide_up(std::ssize(rows), std::max<Index>(room / (k * rows[0].size()), 1));
  for (const Range band : cut(std::ssize(rows), divide_up(std::ssize(rows), bands))) {
    for (const Range col_range : cols) {
      for (Index row = band.begin; row < band.end; ++row) {
        if (is_stored(call_.c, rows[row], col_range)) tiles_.push_back({rows[row], col_range});
      }
    }
  }
}

View Tiling::output(const Tile& tile) const {
  return block_of(call_.c.batch_item(tile.item), tile.rows, tile.cols).value_or(View{});
}

bool Tiling::reads_output() const { return ballast::reads_output(call_); }

std::vector<Call> Tiling::steps(const Tile& tile, const View& place) const {
  const Call item = batch_item(call_, tile.item);
  return applies_triangle(item.operation) ? triangular_steps(item, place) : product_steps(item, tile, place);
}

std::vector<Call> Tiling::product_steps(const Call& item, const Tile& tile, const View& place) const {
  std::vector<Call> steps;
  const auto add = [&](Operation operation, const View& a, const View& b, Scalar alpha) {
    steps.push_back(
        {.operation = operation, .a = a, .b = b, .c = place, .alpha = alpha, .beta = steps.empty() ? item.beta : 1});
  };

  for (const Range inner : inner_) {
    const auto a = block_of(item.a, tile.rows, inner);
    if (item.operation == Operation::mul) {
      const auto b = block_of(item.b, inner, tile.cols);
      if (a && b) add(Operation::mul, *a, *b, item.alpha);
    } else if (a && place.structure != Structure::general) {
      add(Operation::mul2, *a, item.b.block(tile.rows, inner), item.alpha);
    } else if (a) {
      const auto partner = [&](const View& view) { return primed(view.block(tile.cols, inner), item.c); };
      add(Operation::mul, *a, partner(item.b), item.alpha);
      add(Operation::mul, item.b.block(tile.rows, inner), partner(item.a),
          is_hermitian(item.c) ? std::conj(item.alpha) : item.alpha);
    }
  }
  return steps;
}

std::vector<Call> Tiling::triangular_steps(const Call& item, const View& place) const {
  const bool solves = item.operation == Operation::trsolve;
  const auto part = [&](Range rows) { return place.block(rows, {0, place.cols}); };
  // A solve needs the rows that it has finished, a product those that it has not yet touched.
  std::vector<Range> order = inner_;
  if (item.a.upper == solves) std::ranges::reverse(order);

  std::vector<Call> steps;
  for (const Range rows : order) {
    Call diagonal{.operation = item.operation, .a = item.a.diagonal_block(rows), .c = part(rows), .alpha = item.alpha};
    if (!solves) steps.push_back(diagonal);
    for (const Range inner : order) {
      if (inner.begin == rows.begin || !is_stored(item.a, rows, inner)) continue;
      steps.push_back({.a = item.a.block(rows, inner),
                       .b = part(inner),
                       .c = part(rows),
                       .alpha = solves ? -1 : item.alpha,
                       .beta = solves ? std::exchange(diagonal.alpha, 1) : 1});
    }
    if (solves) steps.push_back(diagonal);
  }
  return steps;
}

}  // namespace ballast::opencl
