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
// No parameter shrinks the local memory of that kernel, which is up to 10 KiB.
inline bool has_room_for_few_terms(const DeviceInfo& device) { return device.local_memory_bytes >= 16 << 10; }

struct Grid {
  Index tile_m = 0;
  Index tile_n = 0;
  Index tiles_m = 0;
  Index tiles_n = 0;
  Index band = 0;  // A band of this many rows of tiles is walked column by column, to share operands in the cache.
  Index slices = 1;
  Index slice_depth = 0;
};

// Returns whether an operand is aligned well enough to be copied with vector loads. Pass B transposed.
bool has_aligned_lines(const View& operand, Index batch_count, const Config& config);

// Returns whether choose_way could return this way for some call.
bool is_possible(Way way, const Config& config);
Way choose_way(const Call& call, const Config& config, const DeviceInfo& device);

// Follows `way` even if it does not suit the sizes, so that the self-check can test it on small operands. `config` must
// be the result of config_on(way).
Grid make_grid(const Call& call, const Config& config, Way way, const DeviceInfo& device);

}  // namespace ballast::opencl::gemm
