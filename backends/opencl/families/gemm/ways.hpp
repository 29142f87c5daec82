// Chooses the way in which a variant runs a product.
#pragma once

#include "backends/opencl/families/gemm/grid.hpp"

namespace ballast::opencl::gemm {

inline bool is_unaligned_in_place(Way way, const Config& config) {
  return config.tiles.reads_unaligned && !way.aligned && !way.realigned;
}

// Returns whether the variant chooses the way's tiles, whatever the parameters say.
inline bool has_own_tiles(Way way, const Config& config) {
  return way.is_thin() || way.wide_tiles || is_unaligned_in_place(way, config);
}

// Returns the configuration to run, which has other tiles if `way` asks for them and the variant allows it.
inline Config config_on(Way way, Config config) {
  if (has_own_tiles(way, config)) config.tiles = config.variant->own_tiles(config.tiles, config.type, way);
  return way.small_tiles && config.tiles.may_halve ? config.halved() : config;
}

// Returns whether a work-group may take several of these tiles, if they are not sliced.
inline bool may_take_turns(const Call& call, const Config& config) {
  return config.tiles.may_take_turns && call.c.dense() && call.batch_count == 1;
}

// few_terms.cl takes a k of at most this.
inline constexpr Index most_few_terms = 16;

// Returns whether the product is thin, long and of few steps.
bool suits_long_tiles(const Call& call, const DeviceInfo& device);

// Returns whether an operand is aligned well enough for vector loads, if each of its elements has so many uses. Pass B
// transposed.
bool is_read_in_place(const View& operand, Index uses, Index batch_count, const Config& config);

// Returns whether choose_way could return this way for some call of this form.
bool is_possible(Way way, const Call& call, const Config& config, const DeviceInfo& device);
Way choose_way(const Call& call, const Config& config, const DeviceInfo& device);

}  // namespace ballast::opencl::gemm
