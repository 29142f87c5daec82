#include "backends/opencl/families/gemm/ways.hpp"

#include <limits>

#include "core/call_facts.hpp"
#include "core/integers.hpp"

namespace ballast::opencl::gemm {
namespace {

Way choose_tiles(const Call& call, const Config& config, const DeviceInfo& device) {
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
  if (config.variant->has_flexible_tiles)
    way.small_tiles = gains_by_shorter_tiles(call, config, slicing.slices, device);
  return way;
}

// With one work-group on each compute unit, a turn of a few tiles takes as long as a full one.
Way choose_turns(const Call& call, const Config& given, const DeviceInfo& device) {
  const bool may_take_turns = call.c.dense() && call.batch_count == 1;
  Way best;
  Index best_time = std::numeric_limits<Index>::max();
  for (const bool small_tiles : {false, true}) {
    if (small_tiles && !given.tiles.may_halve) break;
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
  const Index length = along_depth(operand) ? operand.cols : operand.rows;
  const Index leading = along_depth(operand) ? operand.row_stride : operand.col_stride;
  const bool has_engine = config.variant->takes_tiles_in_turns;
  // The copy engine's lines may not overlap.
  if (has_engine && leading < length) return false;
  // It takes a third longer for lines that start within a memory sector, which many uses make worth a copy.
  const bool wants_sectors = has_engine && uses >= 4096 && operand.cols >= (Index{1} << 24) / uses;
  const Index line = config.variant->takes_ragged_lines ? 0 : length;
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
  Way way = (config.variant->takes_tiles_in_turns ? choose_turns : choose_tiles)(call, config, device);
  const Index m = call.c.rows, n = call.c.cols;
  way.aligned = !config.variant->has_flexible_tiles && config.tiles.copy_width > 1 &&
                is_read_in_place(call.a, n, call.batch_count, config) &&
                is_read_in_place(call.b.transposed(), m, call.batch_count, config);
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

}  // namespace ballast::opencl::gemm
