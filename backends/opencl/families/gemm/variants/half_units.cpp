// This variant is for fp16 and bf16 on NVIDIA GPUs of compute capability 9.0. It runs wgmma on tiles in local memory,
// and accumulates in float.
#include "backends/opencl/families/gemm/gpu_tiles.hpp"

namespace ballast::opencl::gemm {
namespace half_units {
namespace {

struct Tuned {
  int tile_m, tile_n, tile_k, stages, band_tiles, groups_per_unit, slice_cost, half_tiles;

  static constexpr auto specs = std::to_array<tuning::ParameterSpec>({{"tile_m", 64, 256, 128},
                                                                      {"tile_n", 64, 256, 128},
                                                                      {"tile_k", 64, 64, 64},
                                                                      {"stages", 3, 8, 4},
                                                                      {"band_tiles", 1, 1024, 8},
                                                                      {"groups_per_unit", 1, 32, 1},
                                                                      {"slice_cost", 1, 1 << 20, 1024},
                                                                      {"half_tiles", 0, 1, 0}});
};

constexpr tuning::VariantSpec spec{"half_units", Tuned::specs};

bool is_meant_for(Type type, const DeviceInfo& device) { return is_half(type) && compute_capability(device) == 90; }

Tiles tiles_of(const ParameterValues& values, Type type, const DeviceInfo& /*device*/) {
  const auto tuned = values.as<Tuned>();
  return {.m = tuned.tile_m,
          .n = tuned.tile_n,
          .k = tuned.tile_k,
          .stages = tuned.stages,
          .copy_width = widest_copy_bytes / bytes_of(type),
          .band = tuned.band_tiles,
          .groups_per_unit = tuned.groups_per_unit,
          .slice_cost = tuned.slice_cost,
          .may_halve = tuned.half_tiles != 0};
}

std::optional<std::string> contradiction(const Config& config) {
  const Tiles& tiles = config.tiles;
  if (!all_powers_of_two({tiles.m, tiles.n}) || std::min(tiles.m, tiles.n) < 64)
    return "tile_m and tile_n must be 64, 128 or 256";
  if (tiles.m * tiles.n > Index{256} * 128) return "the registers hold no more than 256 x 128 sums";
  return std::nullopt;
}

Resources resources(const Config& config) {
  const Tiles& tiles = config.tiles;
  return {.work_items = 2 * tiles.n,
          .local_bytes = tiles.stages * tiles.k * (tiles.m + tiles.n) * bytes_of(config.type),
          .local_limit = nvidia_local_bytes(90)};
}

Program program_for(const Call& call, const Config& config, Way way) {
  Program program({"gemm/tile.cl", "gemm/ptx.cl", "gemm/ptx_half.cl", "gemm/half_stage.cl", "gemm/half_units.cl",
                   "gemm/held_sums.cl", "gemm/arguments.cl", "gemm/entry.cl"},
                  config.type);
  define_tiles(program, call, config.tiles, way, true);
  return program;
}

std::vector<Parameters> seeds(Type /*type*/, ShapeClass shape, const DeviceInfo& /*device*/) {
  std::vector<Parameters> all;
  for (const auto& [tile_m, tile_n, stages] : {std::tuple{256, 128, 4}, {128, 256, 4}, {128, 128, 3}, {128, 128, 5}})
    all.push_back(presets(spec).with({{"tile_m", tile_m}, {"tile_n", tile_n}, {"stages", stages}, {"half_tiles", 1}}));
  if (shape != ShapeClass::large) std::ranges::reverse(all);
  return all;
}

}  // namespace
}  // namespace half_units

extern constexpr Variant half_units_variant{.spec = half_units::spec,
                                            .is_meant_for = half_units::is_meant_for,
                                            .tiles = half_units::tiles_of,
                                            .contradiction = half_units::contradiction,
                                            .resources = half_units::resources,
                                            .program = half_units::program_for,
                                            .seeds = half_units::seeds,
                                            .outclasses_portable = [](const DeviceInfo&) { return true; },
                                            .takes_ragged_lines = true};

}  // namespace ballast::opencl::gemm
