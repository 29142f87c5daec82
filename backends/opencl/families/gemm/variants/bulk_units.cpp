// This variant is half_units with NVIDIA's copy engine (TMA) for its loads and stores. It suits large products, because
// each work-group must first describe A and B to the engine.
#include <cstdlib>

#include "backends/opencl/families/gemm/gpu_tiles.hpp"

namespace ballast::opencl::gemm {
namespace bulk_units {
namespace {

struct Tuned {
  int tile_m, tile_n, stages, band_tiles, slice_cost, half_tiles;

  static constexpr auto specs = std::to_array<tuning::ParameterSpec>({{"tile_m", 64, 256, 256},
                                                                      {"tile_n", 64, 128, 128},
                                                                      {"stages", 2, 8, 8},
                                                                      {"band_tiles", 1, 1024, 8},
                                                                      {"slice_cost", 1, 1 << 20, 512},
                                                                      {"half_tiles", 0, 1, 1}});
};

constexpr tuning::VariantSpec spec{"bulk_units", Tuned::specs};

// Older drivers lack the instruction that describes a matrix, or take its stride in another unit.
bool is_meant_for(Type type, const DeviceInfo& device) {
  constexpr long first_driver = 560;
  return half_units_variant.is_meant_for(type, device) &&
         std::strtol(device.identity.driver.c_str(), nullptr, 10) >= first_driver;
}

Tiles tiles_of(const ParameterValues& values, Type type, const DeviceInfo& /*device*/) {
  const auto tuned = values.as<Tuned>();
  return {.m = tuned.tile_m,
          .n = tuned.tile_n,
          .k = 64,
          .stages = tuned.stages,
          .copy_width = widest_copy_bytes / bytes_of(type),
          .band = tuned.band_tiles,
          .slice_cost = tuned.slice_cost,
          .may_halve = tuned.half_tiles != 0,
          .may_take_turns = true};
}

std::optional<std::string> contradiction(const Config& config) {
  const Tiles& tiles = config.tiles;
  if (!all_powers_of_two({tiles.m, tiles.n}) || tiles.m < 64)
    return "tile_m must be 64, 128 or 256, and tile_n 64 or 128";
  if (tiles.m > 2 * tiles.n)
    return "tile_m must not exceed twice tile_n, or some panels would have no warp to load them";
  return std::nullopt;
}

// The kernel has as many of the stages as fit in local memory.
Resources resources(const Config& config) {
  return {
      .work_items = 2 * config.tiles.n, .local_bytes = nvidia_local_bytes(90), .local_limit = nvidia_local_bytes(90)};
}

Program program_for(const Call& call, const Config& config, Way way) {
  if (const Index longest = std::max({call.c.rows, call.c.cols, call.a.cols}); longest > Index{1} << 30)
    throw Error(Status::unsupported, "an extent of {} is too long for the copy engine", longest);
  Program program({"gemm/tile.cl", "gemm/arguments.cl", "gemm/ptx.cl", "gemm/ptx_half.cl", "gemm/ptx_bulk.cl",
                   "gemm/half_stage.cl", "gemm/bulk_units.cl", "gemm/held_sums.cl"},
                  config.type);
  Tiles tiles = config.tiles;
  // Without turns, a tile is put together in the stages, so more of them fit.
  const Index turns = way.in_turns ? resources(config).work_items : 1;
  // Each turn has a corner of 8 bytes, and the maps and signals take up to 2 KiB.
  const Index other_bytes = (way.in_turns ? 2 * (tiles.m + 8) * tiles.n : 0) + 8 * turns + 2048;
  const Index stage_bytes = 2 * tiles.k * (tiles.m + tiles.n);
  tiles.stages = std::min(tiles.stages, (nvidia_local_bytes(90) - other_bytes) / stage_bytes);
  define_tiles(program, call, tiles, way, true);
  return program.define("MOST_TURNS", turns);
}

// A third set of warps makes a tile wider, which loads less for each product.
Tiles widened(Tiles tiles, Type /*type*/, Way way) {
  tiles.n += 64;
  if (way.square_tiles) tiles.m = tiles.n;
  tiles.may_take_turns = false;  // The stages leave no room to put a tile together.
  return tiles;
}

std::vector<Parameters> seeds(Type /*type*/, ShapeClass shape, const DeviceInfo& /*device*/) {
  if (shape != ShapeClass::large) return {};
  return {presets(spec)};
}

}  // namespace
}  // namespace bulk_units

extern constexpr Variant bulk_units_variant{.spec = bulk_units::spec,
                                            .is_meant_for = bulk_units::is_meant_for,
                                            .tiles = bulk_units::tiles_of,
                                            .contradiction = bulk_units::contradiction,
                                            .resources = bulk_units::resources,
                                            .program = bulk_units::program_for,
                                            .seeds = bulk_units::seeds,
                                            .own_tiles = bulk_units::widened,
                                            .takes_ragged_lines = true,
                                            .has_copy_engine = true,
                                            .scratch_per_group = Index{5} * 128};

}  // namespace ballast::opencl::gemm
