#include "backends/opencl/families/gemm/grid.hpp"

#include <limits>

#include "backends/opencl/families/gemm/engine_time.hpp"
#include "core/call_facts.hpp"
#include "core/integers.hpp"

namespace ballast::opencl::gemm {
namespace {

Grid tiled(const View& c, Index tile_m, Index tile_n) {
  return {
      .tile_m = tile_m, .tile_n = tile_n, .tiles_m = divide_up(c.rows, tile_m), .tiles_n = divide_up(c.cols, tile_n)};
}

// Chooses a tile size that keeps every core busy for equally long. `products` is the number of batch items times the
// number of slices, and `tiles_m` is the range of tile counts along m to search.
Grid flexible_tiles(const View& c, const Config& config, Range tiles_m, Index products, Index cores) {
  constexpr Index packing_cost = 24;      // Packing one element costs as much as this many multiply-adds.
  constexpr Index widest_tile = 1 << 24;  // Kernels index within a tile by int.
  // The tiles of a triangle differ in cost, so balancing the load takes more of them.
  const Index fewest_turns = config.tiles.groups_per_unit * (c.dense() ? 1 : 4);
  Grid best;
  double best_time = std::numeric_limits<double>::infinity();
  for (Index down = tiles_m.begin; down < tiles_m.end; ++down) {
    for (Index turns = fewest_turns; turns < fewest_turns + 4; ++turns) {
      const Index across = std::max<Index>(turns * cores / (down * products), 1);
      const Grid grid = tiled(c, round_up(divide_up(c.rows, down), config.tiles.register_m),
                              round_up(std::min(divide_up(c.cols, across), widest_tile), config.tiles.register_n));
      const Index per_core = divide_up(grid.tiles_m * grid.tiles_n * products, cores);
      const auto time =
          static_cast<double>(per_core * (grid.tile_m * grid.tile_n + packing_cost * (grid.tile_m + grid.tile_n)));
      if (time < best_time) std::tie(best, best_time) = std::pair(grid, time);
    }
  }
  return best;
}

// Returns how many work-groups start together on a compute unit, where its local memory is known to limit them.
Index groups_at_once(const Config& config) {
  constexpr Index many = 1 << 20, drivers_bytes = 1024;
  if (config.tiles.needs_full_units) return config.tiles.groups_per_unit;
  const Resources needed = config.variant->resources(config);
  const Index fitting = (needed.local_limit.value_or(0) + drivers_bytes) / (needed.local_bytes + drivers_bytes);
  return fitting > config.tiles.groups_per_unit ? fitting : many;
}

}  // namespace

Slicing best_slicing(const Call& call, const Config& config, const DeviceInfo& device) {
  const Index m = call.c.rows;
  const Index n = call.c.cols;
  const Index k = call.a.cols;
  const Index tiles_m = divide_up(m, config.tiles.m);
  const Index all_tiles = tiles_m * divide_up(n, config.tiles.n);
  const Index tiles = call.batch_count * (call.c.dense() ? all_tiles : divide_up(all_tiles + tiles_m, 2));

  // The slices' products, with their padded columns, may take no more memory than A and B, nor more than one buffer.
  const Index sum_bytes = bytes_of(computed_type(config.type));
  const Index product = round_up(m * sum_bytes, 16) * n;
  const Index fitting = std::min((m + n) * k * bytes_of(config.type), device.max_allocation_bytes / call.batch_count);
  const Index enough = divide_up(4 * device.compute_units * config.tiles.groups_per_unit, tiles);
  const Index most = std::min({fitting / product, enough, k / std::max(config.tiles.slice_cost, config.tiles.k)});

  const Index at_once = groups_at_once(config);
  const auto time = [&](Index slices) {
    if (config.variant->has_copy_engine) return engine_time(call, config, tiles, slices, device);
    // The groups that do not fit a compute unit at once come after the others, and too few of them leave it idle.
    const Index each = divide_up(tiles * slices, device.compute_units), earlier = (each - 1) / at_once * at_once;
    const Index turns = earlier + std::max(config.tiles.groups_per_unit, each - earlier);
    return turns * (divide_up(k, slices) + config.tiles.slice_cost) + (slices > 1 ? 2 * config.tiles.slice_cost : 0);
  };
  Slicing best{1, time(1)};
  for (Index slices = 2; slices <= most; ++slices) {
    // To shorten the search, it tries of many slices only the most that take so many rounds.
    if (slices > 8) slices = std::min(round_up(tiles * slices, device.compute_units) / tiles, most);
    if (const Index needed = time(slices); needed < best.time) best = {slices, needed};
  }
  return best;
}

bool gains_by_shorter_tiles(const Call& call, const Config& config, Index slices, const DeviceInfo& device) {
  const Index fewest = divide_up(call.c.rows, config.tiles.m), cores = device.compute_units;
  return flexible_tiles(call.c, config, {fewest, fewest + cores}, slices * call.batch_count, cores).tiles_m > fewest;
}

std::pair<Call, Call> head_and_tail(const Call& call, const Config& config, const DeviceInfo& device) {
  const Index down = divide_up(call.c.rows, config.tiles.m), across = divide_up(call.c.cols, config.tiles.n);
  const Index in_whole_turns = down * across / device.compute_units * device.compute_units;
  const auto kept = [&](Index lines, Index each) {
    return std::min(std::max<Index>(in_whole_turns / each, 1), lines - 1);
  };
  const Index rows = kept(down, across), cols = kept(across, down);
  const auto part = [&](Range row_range, Range col_range) {
    Call block = call;
    block.a = call.a.block(row_range, {0, call.a.cols});
    block.b = call.b.block({0, call.b.rows}, col_range);
    block.c = call.c.block(row_range, col_range);
    return block;
  };
  const Index m = call.c.rows, n = call.c.cols;
  if (rows * across > cols * down)
    return {part({0, rows * config.tiles.m}, {0, n}), part({rows * config.tiles.m, m}, {0, n})};
  return {part({0, m}, {0, cols * config.tiles.n}), part({0, m}, {cols * config.tiles.n, n})};
}

Grid make_grid(const Call& call, const Config& config, Way way, const DeviceInfo& device) {
  const Index k = call.a.cols;
  const Index slices = way.sliced ? std::max<Index>(best_slicing(call, config, device).slices, 2) : 1;
  Grid grid = tiled(call.c, config.tiles.m, config.tiles.n);
  if (config.variant->has_flexible_tiles) {
    const Range full{grid.tiles_m, grid.tiles_m + 1};
    const Range shorter{full.end, full.end + device.compute_units};
    grid = flexible_tiles(call.c, config, way.small_tiles ? shorter : full, slices * call.batch_count,
                          device.compute_units);
    grid.band = grid.tiles_m;
  } else {
    // With a short k, more rows of A fit in the cache, and taller bands write C in longer runs. Each band reads all of
    // B. Yet a few tiles make two bands, so that the self-check's small operands test the order of the tiles too.
    constexpr Index long_depth = 2048;
    const Index bands = divide_up(grid.tiles_m, config.tiles.band * divide_up(long_depth, k));
    grid.band = divide_up(grid.tiles_m, std::max<Index>(bands, grid.tiles_n <= 8 ? 2 : 1));
  }
  // Each slice has whole steps of the tile, so there may be fewer than were asked for.
  grid.slice_depth = round_up(divide_up(k, slices), config.tiles.k);
  grid.slices = divide_up(k, grid.slice_depth);
  if (way.in_turns) {
    // The kernel finds each turn's tile with one of its work-items.
    const Index all = std::max<Index>(divide_up(grid.tiles_m * grid.tiles_n, device.compute_units), 2);
    grid.turns = divide_up(all, divide_up(all, config.variant->resources(config).work_items));
  }
  return grid;
}

}  // namespace ballast::opencl::gemm
