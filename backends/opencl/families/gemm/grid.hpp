// Divides a matrix product among work-groups.
#pragma once

#include "backends/opencl/families/gemm/variant.hpp"

namespace ballast::opencl::gemm {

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

struct Slicing {
  Index slices;
  Index time;  // The unit of this estimate is the time of one step of k on one tile, or that of engine_time().
};

// Returns the number of split-K slices with the lowest estimated time.
Slicing best_slicing(const Call& call, const Config& config, const DeviceInfo& device);
// Returns whether flexible tiles with fewer rows than the parameters allow would share the work better.
bool gains_by_shorter_tiles(const Call& call, const Config& config, Index slices, const DeviceInfo& device);

// Follows `way` even if it does not suit the sizes, so that the self-check can test it on small operands. `config` must
// be the result of config_on(way).
Grid make_grid(const Call& call, const Config& config, Way way, const DeviceInfo& device);
// Returns the product without its tail, and the tail. The first is empty if there is only one tile.
std::pair<Call, Call> head_and_tail(const Call& call, const Config& config, const DeviceInfo& device);

}  // namespace ballast::opencl::gemm
