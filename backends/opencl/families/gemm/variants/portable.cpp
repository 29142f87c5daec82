// This variant is for any GPU, and needs only OpenCL C 1.2. It stages tiles in local memory, and each work-item
// accumulates a register tile.
#include "backends/opencl/families/gemm/gpu_tiles.hpp"
#include "core/error.hpp"

namespace ballast::opencl::gemm {
namespace portable {
namespace {

struct Tuned {
  int tile_m, tile_n, tile_k, register_m, register_n, stages;
  int vector_width, vector_copies, unroll_k, band_tiles, groups_per_unit, slice_cost;

  static constexpr auto specs = std::to_array<tuning::ParameterSpec>({{"tile_m", 1, 256, 64},
                                                                      {"tile_n", 1, 256, 64},
                                                                      {"tile_k", 1, 64, 8},
                                                                      {"register_m", 1, 16, 4},
                                                                      {"register_n", 1, 16, 4},
                                                                      {"stages", 1, 2, 2},
                                                                      {"vector_width", 1, 4, 1},
                                                                      {"vector_copies", 0, 1, 0},
                                                                      {"unroll_k", 1, 64, 8},
                                                                      {"band_tiles", 1, 1024, 12},
                                                                      {"groups_per_unit", 1, 32, 2},
                                                                      {"slice_cost", 1, 1 << 20, 64}});
};

constexpr tuning::VariantSpec spec{"portable", Tuned::specs};

Tiles tiles_of(const ParameterValues& values, Type /*type*/, const DeviceInfo& /*device*/) {
  const auto tuned = values.as<Tuned>();
  return {.m = tuned.tile_m,
          .n = tuned.tile_n,
          .k = tuned.tile_k,
          .register_m = tuned.register_m,
          .register_n = tuned.register_n,
          .stages = tuned.stages,
          .copy_width = tuned.vector_copies != 0 ? tuned.vector_width : 1,
          .band = tuned.band_tiles,
          .groups_per_unit = tuned.groups_per_unit,
          .slice_cost = tuned.slice_cost};
}

Resources resources(const Config& config) {
  const Tiles& tiles = config.tiles;
  const Index padded_sides = tiles.m + tiles.n + Index{2} * config.values.as<Tuned>().vector_width;
  return {.work_items = tiles.m / tiles.register_m * (tiles.n / tiles.register_n),
          .local_bytes = tiles.stages * tiles.k * padded_sides * bytes_of(computed_type(config.type))};
}

std::optional<std::string> contradiction(const Config& config) {
  const Tiles& tiles = config.tiles;
  const Index vector_width = config.values.as<Tuned>().vector_width, work_items = resources(config).work_items;
  if (!all_powers_of_two({vector_width})) return "the vector width must be a power of two";
  if (auto reason = tile_contradiction(tiles, work_items)) return reason;
  if (vector_width > std::min({tiles.register_m, tiles.register_n, tiles.k}))
    return "vector_width must not exceed register_m, register_n or tile_k";
  if (std::min(tiles.m, tiles.n) * tiles.k < work_items * tiles.copy_width)
    return fmt::format("one step of the tile has too few elements for {} work-items to copy", work_items);
  return std::nullopt;
}

Program program_for(const Call& call, const Config& config, Way way) {
  const auto tuned = config.values.as<Tuned>();
  Program program(
      {"gemm/tile.cl", "gemm/mirror.cl", "gemm/portable.cl", "gemm/held_sums.cl", "gemm/arguments.cl", "gemm/entry.cl"},
      config.type);
  way.aligned = way.aligned && !has_mirrored_factor(call);  // A vector could cross the diagonal.
  define_tiles(program, call, config.tiles, way, way.aligned);
  program.define("REGISTER_M", tuned.register_m).define("REGISTER_N", tuned.register_n);
  program.define("VECTOR_WIDTH", tuned.vector_width).define("UNROLL_K", std::min(tuned.unroll_k, tuned.tile_k));
  return program;
}

std::vector<Parameters> seeds(Type type, ShapeClass shape, const DeviceInfo& device) {
  std::vector<Tiling> tilings{{128, 128, 8, 8, 8, 2, 2}, {256, 128, 8, 8, 16, 2, 1}, {128, 64, 8, 8, 8, 2, 2},
                              {128, 64, 8, 8, 4, 2, 2},  {64, 64, 16, 8, 8, 2, 4},   {64, 64, 16, 4, 4, 1, 2},
                              {64, 64, 8, 4, 4, 2, 2},   {32, 32, 16, 4, 4, 1, 4},   {32, 32, 16, 2, 2, 1, 2},
                              {16, 16, 8, 2, 2, 1, 4}};
  // The registers of a work-item hold about 512 bytes of sums.
  std::erase_if(tilings, [&](const Tiling& tiling) {
    return tiling.register_m * tiling.register_n * bytes_of(computed_type(type)) > 512;
  });
  if (shape != ShapeClass::large)
    std::stable_partition(tilings.begin(), tilings.end(), [](const Tiling& tiling) { return tiling.tile_m <= 64; });
  const auto fits = [&](const Parameters& tried) {
    return !Config({variant_specs(), tried}, type, device).misfit(device);
  };
  std::vector<Parameters> all = with_tilings(presets(spec), tilings);
  for (Parameters& seed : all) {
    const int width = std::min(static_cast<int>(16 / bytes_of(computed_type(type))), seed["register_n"]);
    seed = seed.with({{"vector_width", width}, {"vector_copies", 1}, {"unroll_k", seed["tile_k"]}});
    // The device may lack the local memory for two stages, and the tile may lack the elements for vector copies.
    for (const auto& [name, modest] : {std::pair{"vector_copies", 0}, {"stages", 1}}) {
      const Parameters changed = seed.with({{name, modest}});
      if (!fits(seed) && fits(changed)) seed = changed;
    }
  }
  return all;
}

}  // namespace
}  // namespace portable

extern constexpr Variant portable_variant{.spec = portable::spec,
                                          .is_meant_for = [](Type, const DeviceInfo&) { return true; },
                                          .tiles = portable::tiles_of,
                                          .contradiction = portable::contradiction,
                                          .resources = portable::resources,
                                          .program = portable::program_for,
                                          .seeds = portable::seeds,
                                          .reads_mirrored = true};

}  // namespace ballast::opencl::gemm
