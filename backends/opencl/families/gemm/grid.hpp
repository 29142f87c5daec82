// Divides a matrix product among work-groups.
#pragma once

#include "backends/opencl/families/gemm/variant.hpp"

namespace ballast::opencl::gemm {

// Returns the configuration to run, which has thin or halved tiles if `way` asks for them and the variant allows it.
inline Config config_on(Way way, Config config) {
  if (way.is_thin()) config.tiles = config.variant->thinned(config.tiles, config.type, way);
  return way.small_tiles && config.tiles.may_halve ? config.halved() : config;
}

// few_terms.cl takes a k of at most this.
inline constexpr Index most_few_terms = 16;

struct Grid {
  Index tile_m = 0;
  Index tile_n = 0;
  Index tiles_m = 0;
  Index tiles_n = 0;
  Index band = 0;  // A band of this many rows of tiles is walked column by column, to share operands in the cache.
  Index slices = 1;
  Index slice_depth = 0;
  Index turns = 1;  // A work-group takes up to this many tiles.
};

// Returns whether an operand is aligned well enough for vector loads, if each of its elements has so many uses. Pass B
// transposed.
bool is_read_in_place(const View& operand, Index uses, Index batch_count, const Config& config);

// Returns whether choose_way could return this way for some call of this form.
bool is_possible(Way way, const Call& call, const Config& config, const DeviceInfo& device);
Way choose_way(const Call& call, const Config& config, const DeviceInfo& device);

// Follows `way` even if it does not suit the sizes, so that the self-check can test it on small operands. `config` must
// be the result of config_on(way).
Grid make_grid(const Call& call, const Config& config, Way way, const DeviceInfo& device);
// Returns the product without its tail, and the tail. The first is empty if there is only one tile.
std::pair<Call, Call> head_and_tail(const Call& call, const Config& config, const DeviceInfo& device);
// Does what make_grid does for a symmetric or Hermitian factor, of which each launch takes a triangle.
Grid make_mirrored_grid(const Call& call, const Config& config, Way way, const DeviceInfo& device);

}  // namespace ballast::opencl::gemm
