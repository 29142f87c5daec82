// This variant is for NVIDIA GPUs of compute capability 8.0 or later. It runs mma.sync on doubles, fed by a pipeline of
// cp.async copies.
#include "backends/opencl/families/gemm/gpu_tiles.hpp"

namespace ballast::opencl::gemm {
namespace matrix_units {
namespace {

struct Tuned {
  int tile_m, tile_n, tile_k, register_m, register_n, stages;
  int band_tiles, groups_per_unit, slice_cost, half_tiles, paired_loads, capability;

  static constexpr auto specs = std::to_array<tuning::ParameterSpec>({{"tile_m", 8, 256, 64},
                                                                      {"tile_n", 8, 256, 64},
                                                                      {"tile_k", 8, 64, 16},
                                                                      {"register_m", 8, 64, 32},
                                                                      {"register_n", 8, 64, 16},
                                                                      {"stages", 2, 8, 3},
                                                                      {"band_tiles", 1, 1024, 12},
                                                                      {"groups_per_unit", 1, 32, 1},
                                                                      {"slice_cost", 1, 1 << 20, 128},
                                                                      {"half_tiles", 0, 1, 0},
                                                                      {"paired_loads", 0, 1, 0},
                                                                      {"capability", 0, 999, 0}});
};

constexpr tuning::VariantSpec spec{"matrix_units", Tuned::specs};

bool is_meant_for(Type type, const DeviceInfo& device) { return !is_half(type) && compute_capability(device) >= 80; }

// Other GPUs also have the double-precision mma.sync, but may run it slowly.
bool is_hopper(const DeviceInfo& device) { return compute_capability(device) == 90; }

bool loads_pairs(const Config& config) { return config.values.as<Tuned>().paired_loads != 0; }

Tiles tiles_of(const ParameterValues& values, Type type, const DeviceInfo& device) {
  const auto tuned = values.as<Tuned>();
  return {.m = tuned.tile_m,
          .n = tuned.tile_n,
          .k = tuned.tile_k,
          .register_m = tuned.register_m,
          .register_n = tuned.register_n,
          .stages = tuned.stages,
          .copy_width = widest_copy_bytes / bytes_of(type),
          .band = tuned.band_tiles,
          .groups_per_unit = tuned.groups_per_unit,
          .slice_cost = tuned.slice_cost,
          .may_halve = tuned.half_tiles != 0,
          .may_thin = true,
          .generation = capability_asked(tuned.capability, device)};
}

Resources resources(const Config& config) {
  constexpr Index warp_size = 32;
  const Tiles& tiles = config.tiles;
  const Index size = bytes_of(config.type);
  // This counts each operand in the orientation that needs more padding.
  const auto staged = [&](Index extent, Index padding) {
    return std::max(extent * (tiles.k + padding) * size, tiles.k * (extent * size + 32));
  };
  return {.work_items = tiles.m / tiles.register_m * (tiles.n / tiles.register_n) * warp_size,
          .local_bytes = tiles.stages * (staged(tiles.m, 4) + staged(tiles.n, loads_pairs(config) ? 8 : 4)),
          .local_limit = nvidia_local_bytes(tiles.generation)};
}

std::optional<std::string> contradiction(const Config& config) {
  if (auto reason = tile_contradiction(config.tiles, resources(config).work_items)) return reason;
  if (!is_complex(config.type) && std::min(config.tiles.register_m, config.tiles.k) < 16)
    return "real types need register_m and tile_k >= 16";
  if (is_complex(config.type) && loads_pairs(config)) return "paired_loads is for real types";
  return std::nullopt;
}

Program program_for(const Call& call, const Config& config, Way way) {
  Program program({"gemm/tile.cl", "gemm/mirror.cl", "gemm/ptx.cl", "gemm/double_stage.cl", "gemm/matrix_units.cl",
                   "gemm/held_sums.cl", "gemm/arguments.cl", "gemm/entry.cl"},
                  config.type);
  define_tiles(program, call, config.tiles, way, true);
  program.define("REGISTER_M", config.tiles.register_m).define("REGISTER_N", config.tiles.register_n);
  program.define("CAPABILITY", config.tiles.generation >= 90 ? 90 : 80);
  // If A is contiguous along k, a loaded pair does not land in adjacent registers of the instruction, and moving it
  // costs more than the paired load saves.
  program.define("PAIRED_LOADS", loads_pairs(config) && !along_depth(call.a) && !has_mirrored_factor(call) ? 1 : 0);
  return program;
}

// Such a product is bound by memory, so it needs many small work-groups with several stages each.
Tiles thinned(Tiles tiles, Type type, Way way) {
  tiles = with_thin_sides(tiles, type, way);
  const bool is_thin_both_ways = way.thin_m && way.thin_n;
  tiles.register_m = way.thin_m && !is_thin_both_ways ? tiles.m : thin_side / 2;
  tiles.register_n = way.thin_n && !is_thin_both_ways ? tiles.n : thin_side / 2;
  // A third stage of the larger tiles needs more local memory than every generation grants.
  tiles.stages = way.small_tiles || tiles.generation == 90 ? 3 : 2;
  tiles.groups_per_unit = is_thin_both_ways ? 8 : 4;
  // Hopper has room for twice the length, which makes such a tile as fast as a square one.
  if (tiles.generation == 90 && !way.small_tiles && !is_thin_both_ways && !is_complex(type)) {
    (way.thin_m ? tiles.n : tiles.m) *= 2;
    tiles.register_m = tiles.register_n = thin_side;
    tiles.stages = 4;
    tiles.groups_per_unit = 2;
    tiles.needs_full_units = true;
  }
  return tiles;
}

std::vector<Tiling> tilings(Type type, bool large) {
  if (is_complex(type) && large) {
    return {
        {64, 128, 16, 16, 64, 3, 1}, {64, 64, 8, 32, 32, 4, 2}, {128, 64, 16, 32, 32, 3, 1}, {64, 32, 8, 32, 16, 4, 3}};
  }
  if (is_complex(type)) {
    return {
        {64, 32, 8, 32, 16, 4, 2}, {32, 32, 16, 16, 16, 3, 2}, {64, 64, 16, 32, 16, 3, 1}, {64, 64, 8, 32, 32, 4, 2}};
  }
  if (large) {
    return {{128, 128, 16, 32, 64, 4, 1}, {128, 128, 32, 32, 32, 3, 1}, {128, 64, 16, 32, 32, 4, 2},
            {128, 128, 16, 64, 32, 4, 1}, {64, 128, 16, 32, 64, 3, 2},  {64, 64, 16, 32, 32, 3, 3}};
  }
  return {{64, 64, 16, 32, 32, 4, 2},  {64, 64, 32, 32, 16, 3, 1}, {64, 32, 16, 32, 16, 4, 2},
          {128, 64, 16, 32, 32, 4, 1}, {64, 64, 16, 32, 16, 4, 2}, {128, 128, 16, 32, 32, 4, 1}};
}

std::vector<Parameters> seeds(Type type, ShapeClass shape, const DeviceInfo& /*device*/) {
  const bool large = shape == ShapeClass::large;
  const int paired_loads = large && type == Type::float64 ? 1 : 0;
  return with_tilings(presets(spec).with({{"half_tiles", large ? 0 : 1}, {"paired_loads", paired_loads}}),
                      tilings(type, large));
}

}  // namespace
}  // namespace matrix_units

extern constexpr Variant matrix_units_variant{.spec = matrix_units::spec,
                                              .is_meant_for = matrix_units::is_meant_for,
                                              .tiles = matrix_units::tiles_of,
                                              .contradiction = matrix_units::contradiction,
                                              .resources = matrix_units::resources,
                                              .program = matrix_units::program_for,
                                              .seeds = matrix_units::seeds,
                                              .outclasses_portable = matrix_units::is_hopper,
                                              .own_tiles = matrix_units::thinned,
                                              .reads_mirrored = true};

}  // namespace ballast::opencl::gemm
