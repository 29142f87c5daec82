#include "backends/opencl/families/gemm/grid.hpp"

#include <limits>

#include "core/call_facts.hpp"
#include "core/integers.hpp"

namespace ballast::opencl::gemm {
namespace {

struct Slicing {
  Index slices;
  Index time;  // The unit of this estimate is the time of one step of k on one tile.
};

// Returns the number of split-K slices with the lowest estimated time.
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

  const auto time = [&](Index slices) {
    const Index turns = std::max(config.tiles.groups_per_unit, divide_up(tiles * slices, device.compute_units));
    return turns * (divide_up(k, slices) + config.tiles.slice_cost) + (slices > 1 ? 2 * config.tiles.slice_cost : 0);
  };
  Slicing best{1, time(1)};
  for (Index slices = 2; slices <= most; ++slices) {
    if (time(slices) < best.time) best = {slices, time(slices)};
  }
  return best;
}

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

// A short product would not repay the build of one more kernel. Thin tiles are faster for a wide C, unless its columns
// are so short that they store halves one by one.
bool has_few_terms(const Call& call, const Config& config) {
  const auto [thin, along] = std::minmax(call.c.rows, call.c.cols);
  if (along < 16384 || thin > thin_side || call.a.cols > most_few_terms) return false;
  return along == call.c.rows || !config.tiles.may_thin || (is_half(config.type) && thin <= 8);
}

}  // namespace

bool has_aligned_lines(const View& operand, Index batch_count, const Config& config) {
  const Index line = config.variant->takes_ragged_lines ? 0 : along_depth(operand) ? operand.cols : operand.rows;
  const Index leading = along_depth(operand) ? operand.row_stride : operand.col_stride;
  return (line | leading | operand.offset) % config.tiles.copy_width == 0 &&
         items_are_aligned(operand, batch_count, config.tiles.copy_width);
}

bool is_possible(Way way, const Config& config) {
  const Variant& variant = *config.variant;
  if (way.few_terms) return !variant.has_flexible_tiles;
  if (way.aligned && (config.tiles.copy_width == 1 || way.realigned)) return false;
  if (way.is_thin() && !config.tiles.may_thin) return false;
  if (!way.is_thin() && way.small_tiles && !variant.has_flexible_tiles && !config.tiles.may_halve) return false;
  if (way.aligned || !variant.takes_ragged_lines) return !way.realigned;
  if (!config.tiles.reads_unaligned) return way.realigned;
  return way.realigned ? !way.is_thin() : way.is_thin() || way.small_tiles;
}

Way choose_way(const Call& call, const Config& config, const DeviceInfo& device) {
  if (!config.variant->has_flexible_tiles && has_room_for_few_terms(device) && has_few_terms(call, config))
    return {.few_terms = true};
  const Slicing slicing = best_slicing(call, config, device);
  Way way{.sliced = slicing.slices > 1};
  const Index m = call.c.rows, n = call.c.cols;
  // Half tiles serve a small square as well as thin ones would.
  const bool is_small_square = std::min(m, n) > thin_side / 2 && std::max(m, n) <= 2 * thin_side;
  if (config.tiles.may_thin && std::min(m, n) <= thin_side && !is_small_square) {
    const Index side = std::min(m, n) <= thin_side / 2 ? thin_side / 2 : thin_side;
    way = {.small_tiles = side < thin_side, .thin_m = m <= side, .thin_n = n <= side};
    way.sliced = best_slicing(call, config_on(way, config), device).slices > 1;
  } else if (config.tiles.may_halve) {
    // A halved tile does a quarter of the work at half the efficiency, so each step takes half the time.
    const Slicing half = best_slicing(call, config.halved(), device);
    if (half.time / 2 < slicing.time) way = {.sliced = half.slices > 1, .small_tiles = true};
  }
  if (config.variant->has_flexible_tiles) {
    const Index fewest = divide_up(call.c.rows, config.tiles.m);
    const Index cores = device.compute_units;
    way.small_tiles =
        flexible_tiles(call.c, config, {fewest, fewest + cores}, slicing.slices * call.batch_count, cores).tiles_m >
        fewest;
  } else {
    way.aligned = config.tiles.copy_width > 1 && has_aligned_lines(call.a, call.batch_count, config) &&
                  has_aligned_lines(call.b.transposed(), call.batch_count, config);
  }
  if (way.aligned || !config.variant->takes_ragged_lines) return way;
  // A copy takes two more passes and a launch, which only an operand that is read many times repays.
  const bool repays_copy = std::min({m, n, call.a.cols}) > 128 && flop_count(call) > 2e9;
  way.realigned = !config.tiles.reads_unaligned || !(way.is_thin() || (config.tiles.may_halve && !repays_copy));
  if (!way.realigned && !way.is_thin())
    way = {.sliced = best_slicing(call, config.halved(), device).slices > 1, .small_tiles = true};
  return way;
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
    // With a short k, more rows of A fit in the cache, and taller bands write C in longer runs. There are at least two
    // bands where possible, so that the self-check's small operands test the order of the tiles too.
    constexpr Index long_depth = 2048;
    const Index bands = divide_up(grid.tiles_m, config.tiles.band * divide_up(long_depth, k));
    grid.band = divide_up(grid.tiles_m, std::max<Index>(bands, 2));
  }
  grid.slice_depth = round_up(divide_up(k, slices), config.tiles.k);
  grid.slices = divide_up(k, grid.slice_depth);
  return grid;
}

}  // namespace ballast::opencl::gemm
