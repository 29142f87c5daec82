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

// With one work-group on each compute unit, a turn of a few tiles takes as long as a full one.
Way choose_turns(const Call& call, const Config& given, const DeviceInfo& device) {
  const bool may_take_turns = call.c.dense() && call.batch_count == 1;
  Way best;
  Index best_time = std::numeric_limits<Index>::max();
  for (const bool small_tiles : {false, given.tiles.may_halve}) {
    const Config config = small_tiles ? given.halved() : given;
    const auto turns_of = [&](const Call& part) {
      return divide_up(divide_up(part.c.rows, config.tiles.m) * divide_up(part.c.cols, config.tiles.n),
                       device.compute_units);
    };
    const auto consider = [&](Way way, Index time) {
      // Local memory limits a halved tile, so its steps take five eighths of the time.
      time *= small_tiles ? 5 : 8;
      way.small_tiles = small_tiles;
      if (time < best_time) std::tie(best, best_time) = std::pair(way, time);
    };
    const Slicing whole = best_slicing(call, config, device);
    consider({.sliced = whole.slices > 1, .in_turns = may_take_turns && whole.slices == 1 && turns_of(call) > 1},
             whole.time);
    if (!may_take_turns || turns_of(call) == 1) continue;
    const auto [head, tail] = head_and_tail(call, config, device);
    if (const Slicing rest = best_slicing(tail, config, device); rest.slices > 1) {
      consider({.in_turns = turns_of(head) > 1, .sliced_tail = true},
               turns_of(head) * (call.a.cols + config.tiles.slice_cost) + rest.time);
    }
  }
  return best;
}

// A short product would not repay the build of one more kernel. Thin tiles are faster for a wide C, unless its columns
// are so short that they store halves one by one. Where C is not thin, the kernel gains only on real s and d.
bool has_few_terms(const Call& call, const Config& config) {
  const auto [thin, along] = std::minmax(call.c.rows, call.c.cols);
  if (along < 16384 || call.a.cols > most_few_terms) return false;
  if (thin > thin_side) return call.c.rows >= 128 && !is_half(config.type) && !is_complex(config.type);
  return along == call.c.rows || !config.tiles.may_thin || (is_half(config.type) && thin <= 8);
}

}  // namespace

bool is_read_in_place(const View& operand, Index uses, Index batch_count, const Config& config) {
  const Index line = config.variant->takes_ragged_lines ? 0 : along_depth(operand) ? operand.cols : operand.rows;
  const Index leading = along_depth(operand) ? operand.row_stride : operand.col_stride;
  // The copy engine takes a third longer for lines that start within a memory sector, which many uses make worth a
  // copy.
  const bool wants_sectors =
      config.variant->takes_tiles_in_turns && uses >= 4096 && operand.cols >= (Index{1} << 24) / uses;
  // Its lines may not overlap.
  if (config.variant->takes_tiles_in_turns && leading < (along_depth(operand) ? operand.cols : operand.rows))
    return false;
  return (line | leading | operand.offset) % (config.tiles.copy_width * (wants_sectors ? 2 : 1)) == 0 &&
         items_are_aligned(operand, batch_count, config.tiles.copy_width);
}

bool is_possible(Way way, const Call& call, const Config& config, const DeviceInfo& device) {
  const Variant& variant = *config.variant;
  if (has_mirrored_factor(call) && (way.few_terms || (way.sliced && !way.realigned))) return false;
  // No parameter shrinks the local memory of that kernel, which is up to 10 KiB.
  if (way.few_terms) return !variant.has_flexible_tiles && call.c.dense() && device.local_memory_bytes >= 16 << 10;
  if ((way.in_turns || way.sliced_tail) &&
      (!variant.takes_tiles_in_turns || !call.c.dense() || way.sliced || call.batch_count > 1))
    return false;
  if (way.aligned && (config.tiles.copy_width == 1 || way.realigned)) return false;
  if (way.is_thin() && !config.tiles.may_thin) return false;
  if (!way.is_thin() && way.small_tiles && !variant.has_flexible_tiles && !config.tiles.may_halve) return false;
  if (way.aligned || !variant.takes_ragged_lines) return !way.realigned;
  if (!config.tiles.reads_unaligned) return way.realigned;
  return way.realigned ? !way.is_thin() : way.is_thin() || way.small_tiles;
}

Way choose_way(const Call& call, const Config& config, const DeviceInfo& device) {
  if (const Way few{.few_terms = true}; has_few_terms(call, config) && is_possible(few, call, config, device))
    return few;
  const Slicing slicing = best_slicing(call, config, device);
  Way way{.sliced = slicing.slices > 1};
  const Index m = call.c.rows, n = call.c.cols;
  // Half tiles serve a small square as well as thin ones would.
  const bool is_small_square = std::min(m, n) > thin_side / 2 && std::max(m, n) <= 2 * thin_side;
  if (config.variant->takes_tiles_in_turns) {
    way = choose_turns(call, config, device);
  } else if (config.tiles.may_thin && std::min(m, n) <= thin_side && !is_small_square) {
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
    way.aligned = config.tiles.copy_width > 1 && is_read_in_place(call.a, n, call.batch_count, config) &&
                  is_read_in_place(call.b.transposed(), m, call.batch_count, config);
  }
  if (way.aligned || !config.variant->takes_ragged_lines) {
    way.sliced = way.sliced && !has_mirrored_factor(call);  // make_mirrored_grid has slices of its own.
    return way;
  }
  // A copy takes two more passes and a launch, which only an operand that is read many times repays.
  const bool repays_copy = std::min({m, n, call.a.cols}) > 128 && flop_count(call) > 2e9;
  way.realigned = !config.tiles.reads_unaligned || !(way.is_thin() || (config.tiles.may_halve && !repays_copy));
  if (!way.realigned && !way.is_thin())
    way = {.sliced = best_slicing(call, config.halved(), device).slices > 1, .small_tiles = true};
  return way;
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
    // With a short k, more rows of A fit in the cache, and taller bands write C in longer runs. There are at least two
    // bands where possible, so that the self-check's small operands test the order of the tiles too.
    constexpr Index long_depth = 2048;
    const Index bands = divide_up(grid.tiles_m, config.tiles.band * divide_up(long_depth, k));
    grid.band = divide_up(grid.tiles_m, std::max<Index>(bands, 2));
  }
  grid.slice_depth = round_up(divide_up(k, slices), config.tiles.k);
  grid.slices = divide_up(k, grid.slice_depth);
  if (way.in_turns) {
    // The kernel finds each turn's tile with one of its work-items.
    const Index all = std::max<Index>(divide_up(grid.tiles_m * grid.tiles_n, device.compute_units), 2);
    grid.turns = divide_up(all, divide_up(all, config.variant->resources(config).work_items));
  }
  return grid;
}

Grid make_mirrored_grid(const Call& call, const Config& config, Way way, const DeviceInfo& device) {
  Grid grid = make_grid(call, config, way, device);
  // The squares on the diagonal are as wide as a tile.
  grid.tile_n = std::min(grid.tile_n, std::max(config.tiles.n, round_up(config.tiles.m, config.tiles.register_n)));
  grid.tiles_n = divide_up(call.c.cols, grid.tile_n);
  // About half the work-groups of a launch have terms, and their depths differ. Several rounds of them even that out.
  constexpr Index rounds = 4;
  const Index k = call.a.cols, at_once = device.compute_units * config.tiles.groups_per_unit;
  const Index wanted = 2 * rounds * at_once / (grid.tiles_m * grid.tiles_n);
  const Index slices = std::max<Index>(std::min(wanted, k / (2 * config.tiles.slice_cost)), 2);
  grid.slice_depth = round_up(divide_up(k, slices), config.tiles.k);
  grid.slices = divide_up(k, grid.slice_depth);
  return grid;
}

}  // namespace ballast::opencl::gemm
