// Chooses the way in which a variant runs a product.
#pragma once

#include "backends/opencl/families/gemm/grid.hpp"

namespace ballast::opencl::gemm {

// Returns the configuration to run, which has thin or halved tiles if `way` asks for them and the variant allows it.
inline Config config_on(Way way, Config config) {
  if (way.is_thin()) config.tiles = config.variant->thinned(config.tiles, config.type, way);
  return way.small_tiles && config.tiles.may_halve ? config.halved() : config;
}

// few_terms.cl takes a k of at most this.
inline constexpr Index most_few_terms = 16;

// Returns whether an operand is aligned well enough for vector loads, if each of its elements has so many uses. Pass B
// transposed.
bool is_read_in_place(const View& operand, Index uses, Index batch_count, const Config& config);

// Returns whether choose_way could return this way for some call of this form.
bool is_possible(Way way, const Call& call, const Config& config, const DeviceInfo& device);
Way choose_way(const Call& call, const Config& config, const DeviceInfo& device);

}  // namespace ballast::opencl::gemm
