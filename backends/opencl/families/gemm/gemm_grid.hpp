// How a product is shared among work-groups.
#pragma once

#include "backends/opencl/families/gemm/gemm_config.hpp"

namespace ballast::opencl::gemm {

// The decisions that depend on sizes or alignment. They are the bits of the family's Path.
struct Way {
  bool aligned = false;      // A and B are copied in vectors from where they lie
  bool sliced = false;       // k is cut into slices, whose products a second kernel adds
  bool small_tiles = false;  // tiles are smaller than the parameters say, to occupy more compute units

  [[nodiscard]] Path path() const {
    return static_cast<Path>((aligned ? 1U : 0U) | (sliced ? 2U : 0U) | (small_tiles ? 4U : 0U));
  }
  static Way of(Path path) {
    const auto bits = static_cast<std::uint32_t>(path);
    return {(bits & 1U) != 0, (bits & 2U) != 0, (bits & 4U) != 0};
  }
};

// The configuration that runs on this way.
inline Config config_on(Way way, const Config& config) {
  return way.small_tiles && config.half_tiles ? config.halved() : config;
}

struct Grid {
  Index tile_m = 0;
  Index tile_n = 0;
  Index tiles_m = 0;
  Index tiles_n = 0;
  Index band = 0;  // rows of tiles that are walked together
  Index slices = 1;
  Index slice_depth = 0;
};

// Whether neighbours in memory lie along k. Pass B transposed.
inline bool along_depth(const View& operand) { return operand.row_stride != 1; }

// Whether an operand can be copied in vectors. Pass B transposed.
bool has_aligned_lines(const View& operand, Index batch_count, const Config& config);

Way choose_way(const Call& call, const Config& config, const DeviceInfo& device);

// Follows `way` even where the sizes speak against it, so that small operands can check it.
// `config` is config_on(way).
Grid make_grid(const Call& call, const Config& config, Way way, const DeviceInfo& device);

}  // namespace ballast::opencl::gemm
