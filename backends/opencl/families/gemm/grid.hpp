// How a product is shared among work-groups.
#pragma once

#include "backends/opencl/families/gemm/variant.hpp"

namespace ballast::opencl::gemm {

// The configuration that runs on this way.
inline Config config_on(Way way, const Config& config) {
  return way.small_tiles && config.tiles.may_halve ? config.halved() : config;
}

struct Grid {
  Index tile_m = 0;
  Index tile_n = 0;
  Index tiles_m = 0;
  Index tiles_n = 0;
  Index band = 0;  // This many rows of tiles are walked together.
  Index slices = 1;
  Index slice_depth = 0;
};

// Whether an operand can be copied in vectors. Pass B transposed.
bool has_aligned_lines(const View& operand, Index batch_count, const Config& config);

Way choose_way(const Call& call, const Config& config, const DeviceInfo& device);

// Follows `way` even where the sizes speak against it, so that small operands can check it.
// `config` is config_on(way).
Grid make_grid(const Call& call, const Config& config, Way way, const DeviceInfo& device);

}  // namespace ballast::opencl::gemm
