#include "backends/opencl/families/gemm/ways.hpp"

#include <limits>

#include "backends/opencl/families/gemm/engine_time.hpp"
#include "core/call_facts.hpp"
#include "core/integers.hpp"

namespace ballast::opencl::gemm {
namespace {

// Three thin tiles cover less than two square ones, which pays if they are as large and C is long.
bool saves_padding(const Call& call, const Config& config, Way way) {
  const auto [shorter, longer] = std::minmax(call.c.rows, call.c.cols);
  if (divide_up(shorter, thin_side) != 3 || longer < 2048) return false;
  const Tiles thin = config_on(way, config).tiles;
  return thin.m * thin.n == config.tiles.m * config.tiles.n;
}

// `way` says how A and B are read.
std::optional<Way> choose_thin_tiles(const Call& call, const Config& config, Way way) {
  const Index m = call.c.rows, n = call.c.cols;
  // Half tiles serve a small square as well as thin ones would.
  const bool is_small_square = std::min(m, n) > thin_side / 2 && std::max(m, n) <= 2 * thin_side;
  if (!config.tiles.may_thin || is_small_square) return std::nullopt;
  way.small_tiles = std::min(m, n) <= thin_side / 2;
  const Index side = way.small_tiles ? thin_side / 2 : std::max(thin_side, std::min(m, n));
  way.thin_m = m <= side;
  way.thin_n = n <= side;
  if (side > thin_side && !saves_padding(call, config, way)) return std::nullopt;
  return way;
}

Way choose_tiles(const Call& call, const Config& config, Way way, const DeviceInfo& device) {
  if (std::optional<Way> thin = choose_thin_tiles(call, config, way)) {
    thin->sliced = best_slicing(call, config_on(*thin, config), device).slices > 1;
    return *thin;
  }
  const Slicing slicing = best_slicing(call, config, device);
  way.sliced = slicing.slices > 1;
  if (config.tiles.may_halve) {
    // A halved tile does a quarter of the work at half the efficiency, so each step takes half the time.
    const Slicing half = best_slicing(call, config.halved(), device);
    way.small_tiles = half.time / 2 < slicing.time;
    if (way.small_tiles) way.sliced = half.slices > 1;
  }
  if (config.variant->has_flexible_tiles)
    way.small_tiles = gains_by_shorter_tiles(call, config, slicing.slices, device);
  return way;
}

Way choose_unaligned_tiles(const Call& call, const Config& config, const DeviceInfo& device) {
  const Index m = call.c.rows, n = call.c.cols;
  const auto [shorter, longer] = std::minmax(m, n);
  const auto slicing_on = [&](Way way) { return best_slicing(call, config_on(way, config), device); };
  Way way;
  if (longer <= thin_side) {
    way = {.small_tiles = longer <= thin_side / 2, .thin_m = true, .thin_n = true};
  } else if (longer <= 2 * thin_side) {
    way = {.small_tiles = true};
  } else if (shorter <= 2 * thin_side) {
    way = {.small_tiles = shorter <= thin_side, .thin_m = m < n, .thin_n = n < m};
  } else {
    way = {.small_tiles = slicing_on({.small_tiles = true}).time / 2 < slicing_on({}).time};
  }
  way.sliced = slicing_on(way).slices > 1;
  return way;
}

// With one work-group on each compute unit, a turn of a few tiles takes as long as a full one.
Way choose_turns(const Call& call, const Config& given, const DeviceInfo& device) {
  Way best;
  Index best_time = std::numeric_limits<Index>::max();
  for (const Way size : {Way{},
                         {.small_tiles = true},
                         {.wide_tiles = true},
                         {.small_tiles = true, .wide_tiles = true},
                         {.wide_tiles = true, .square_tiles = true}}) {
    if (size.small_tiles && !given.tiles.may_halve) continue;
    const Config config = config_on(size, given);
    const auto tiles_of = [&](const Call& part) {
      return divide_up(part.c.rows, config.tiles.m) * divide_up(part.c.cols, config.tiles.n);
    };
    const auto needs_turns = [&](const Call& part) {
      return may_take_turns(part, config) && tiles_of(part) > device.compute_units;
    };
    const auto consider = [&](Way way, Index time) {
      way.small_tiles = size.small_tiles;
      way.wide_tiles = size.wide_tiles;
      way.square_tiles = size.square_tiles;
      if (time < best_time) std::tie(best, best_time) = std::pair(way, time);
    };
    const Slicing whole = best_slicing(call, config, device);
    consider({.sliced = whole.slices > 1, .in_turns = whole.slices == 1 && needs_turns(call)}, whole.time);
    if (!needs_turns(call)) continue;
    const auto [head, tail] = head_and_tail(call, config, device);
    if (const Slicing rest = best_slicing(tail, config, device); rest.slices > 1) {
      consider({.in_turns = needs_turns(head), .sliced_tail = true},
               engine_time(head, config, tiles_of(head), 1, device) + rest.time);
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

bool suits_long_tiles(const Call& call, const DeviceInfo& device) {
  const auto [thin, along] = std::minmax(call.c.rows, call.c.cols);
  const Index most_steps = thin <= thin_side ? 256 : 48;
  return thin <= 2 * thin_side && call.a.cols <= most_steps && along >= 512 * device.compute_units;
}

bool is_read_in_place(const View& operand, Index uses, Index batch_count, const Config& config) {
  const Index length = along_depth(operand) ? operand.cols : operand.rows;
  const Index leading = along_depth(operand) ? operand.row_stride : operand.col_stride;
  const bool has_engine = config.variant->has_copy_engine;
  // The copy engine's lines may not overlap.
  if (has_engine && leading < length) return false;
  // It takes a third longer for lines that start within a memory sector. Many uses in a long product repay a copy.
  const bool wants_sectors = has_engine && uses >= 4096 && operand.cols >= (Index{1} << 23) / uses &&
                             operand.rows * operand.cols >= (Index{3} << 32) / uses;
  const Index line = config.variant->takes_ragged_lines ? 0 : length;
  return (line | leading | operand.offset) % (config.tiles.copy_width * (wants_sectors ? 2 : 1)) == 0 &&
         items_are_aligned(operand, batch_count, config.tiles.copy_width);
}

bool is_possible(Way way, const Call& call, const Config& config, const DeviceInfo& device) {
  const Variant& variant = *config.variant;
  if (has_mirrored_factor(call) && way.few_terms) return false;
  // No parameter shrinks the local memory of that kernel, which is up to 10 KiB.
  if (way.few_terms) return !variant.has_flexible_tiles && call.c.dense() && device.local_memory_bytes >= 16 << 10;
  if ((way.in_turns || way.sliced_tail) && (!may_take_turns(call, config) || way.sliced || way.wide_tiles))
    return false;
  if (way.square_tiles && (!variant.has_copy_engine || !way.wide_tiles || way.small_tiles)) return false;
  if (way.long_tiles) {
    const bool has_one_size = way.aligned ? !way.small_tiles || !way.wide_tiles : !way.small_tiles;
    return config.tiles.reads_unaligned && way.thin_m != way.thin_n && has_one_size && !way.sliced && !way.realigned;
  }
  if (way.wide_tiles && !variant.has_copy_engine) return false;
  if (way.aligned && (config.tiles.copy_width == 1 || way.realigned)) return false;
  if (way.is_thin() && !config.tiles.may_thin) return false;
  const bool halves = way.small_tiles && !way.is_thin() && !is_unaligned_in_place(way, config);
  if (halves && !variant.has_flexible_tiles && !config.tiles.may_halve) return false;
  if (way.aligned || !variant.takes_ragged_lines) return !way.realigned;
  return config.tiles.reads_unaligned ? !way.realigned || !way.is_thin() : way.realigned;
}

Way choose_way(const Call& call, const Config& config, const DeviceInfo& device) {
  const Variant& variant = *config.variant;
  const Index m = call.c.rows, n = call.c.cols;
  const bool aligned = !variant.has_flexible_tiles && config.tiles.copy_width > 1 &&
                       is_read_in_place(call.a, n, call.batch_count, config) &&
                       is_read_in_place(call.b.transposed(), m, call.batch_count, config);
  if (config.tiles.reads_unaligned && suits_long_tiles(call, device)) {
    Way way{.aligned = aligned, .thin_m = m < n, .thin_n = n < m, .long_tiles = true};
    way.small_tiles = aligned && std::min(m, n) <= thin_side / 2;
    way.wide_tiles = std::min(m, n) > thin_side;
    return way;
  }
  if (const Way few{.few_terms = true}; has_few_terms(call, config) && is_possible(few, call, config, device))
    return few;
  // A copy takes two more passes and a launch, which only an operand that is read many times repays.
  const bool repays_copy = std::min({m, n, call.a.cols}) > most_unaligned_uses && flop_count(call) > 2e9;
  if (!aligned && config.tiles.reads_unaligned && !repays_copy) return choose_unaligned_tiles(call, config, device);
  const bool realigned = !aligned && variant.takes_ragged_lines;
  if (!variant.has_copy_engine) return choose_tiles(call, config, {.aligned = aligned, .realigned = realigned}, device);
  Way way = choose_turns(call, config, device);
  way.aligned = aligned;
  way.realigned = realigned;
  return way;
}

}  // namespace ballast::opencl::gemm
