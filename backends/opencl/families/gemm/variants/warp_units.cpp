// This variant is for matrix units whose operands lie in a warp's registers: NVIDIA's from Turing on, AMD's WMMA and
// MFMA, and Intel's XMX. They share one tile loop, and each vendor has a file of instructions and one of lane layouts.
#include "backends/opencl/families/gemm/warp_loop.hpp"

namespace ballast::opencl::gemm {
namespace warp_units {
namespace {

using tuning::Vendor;

struct Tuned {
  int tile_m, tile_n, tile_k, register_m, register_n, stages;
  int band_tiles, groups_per_unit, slice_cost, half_tiles, capability;

  static constexpr auto specs = std::to_array<tuning::ParameterSpec>({{"tile_m", 16, 256, 64},
                                                                      {"tile_n", 16, 256, 64},
                                                                      {"tile_k", 8, 128, 32},
                                                                      {"register_m", 16, 128, 32},
                                                                      {"register_n", 16, 128, 32},
                                                                      {"stages", 2, 8, 2},
                                                                      {"band_tiles", 1, 1024, 8},
                                                                      {"groups_per_unit", 1, 32, 2},
                                                                      {"slice_cost", 1, 1 << 20, 256},
                                                                      {"half_tiles", 0, 1, 0},
                                                                      {"capability", 0, 999, 0}});
};

constexpr tuning::VariantSpec spec{"warp_units", Tuned::specs};

bool has_instruction(Vendor vendor, int generation, Type type) {
  if (vendor == Vendor::amd && generation == cdna) return !is_complex(type);
  return is_half(type) && generation >= (vendor != Vendor::nvidia ? 1 : type == Type::bfloat16 ? 80 : 75);
}

bool is_meant_for(Type type, const DeviceInfo& device) {
  // These cards' instructions for the half types take subnormal numbers for zeros.
  if (device.identity.architecture == "gfx90a" && is_half(type)) return false;
  return has_instruction(device.identity.vendor, generation_of_units(device, 0), type);
}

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
          // On Intel, a thin tile has so few work-items that their share of each step does not fit their registers.
          .may_thin = device.identity.vendor != Vendor::intel,
          .reads_unaligned = device.identity.vendor == Vendor::nvidia,
          .vendor = device.identity.vendor,
          .generation = generation_of_units(device, tuned.capability)};
}

Resources resources(const Config& config) {
  return loop_resources(config.tiles, lanes_of_units(config.tiles), config.type);
}

std::optional<std::string> contradiction(const Config& config) {
  const Tiles& tiles = config.tiles;
  if (!has_instruction(tiles.vendor, tiles.generation, config.type)) return "that capability has no such instruction";
  if (is_half(config.type) && tiles.k < 16) return "the half types need tile_k >= 16";
  return loop_contradiction(tiles, lanes_of_units(tiles));
}

// RDNA 3's instructions are off by a last bit of a float for each term whose sign opposes the sum's.
bool needs_positive_terms(const Config& config) {
  return config.tiles.vendor == Vendor::amd && config.tiles.generation == 11;
}

Program program_for(const Call& call, const Config& config, Way way) {
  Program program = loop_on_units(config.tiles, config.type);
  program.followed_by({"gemm/held_sums.cl", "gemm/arguments.cl", "gemm/entry.cl"});
  define_tiles(program, call, config.tiles, way, true);
  return program.define("REGISTER_M", config.tiles.register_m).define("REGISTER_N", config.tiles.register_n);
}

// Such a product is bound by memory, so it needs many small work-groups that each have many bytes on their way.
Tiles thinned(Tiles tiles, Type type, Way way) {
  tiles = with_thin_sides(tiles, type, way);
  // Each work-item must have a piece of the thin operand to copy, so a wider warp takes more of the long side.
  const Index along = lanes_of_units(tiles) > 32 ? 32 : 16;
  tiles.register_m = way.thin_m ? 16 : along;
  tiles.register_n = way.thin_n ? 16 : along;
  tiles.stages = tiles.vendor != Vendor::nvidia || tiles.generation < 80 ? 2 : way.aligned ? 4 : 3;
  tiles.groups_per_unit = 4;
  // Hopper has room for twice the columns. Fewer of the loads then share a memory sector with another tile.
  if (tiles.vendor == Vendor::nvidia && tiles.generation == 90 && way.small_tiles && !way.thin_n) {
    tiles.n *= 2;
    tiles.register_n *= 2;
    tiles.stages = 3;
    tiles.groups_per_unit = 2;
  }
  return tiles;
}

// Unaligned lines are read from local memory element by element, so four warps share the tile with few common elements.
Tiles unaligned(Tiles tiles, Way way) {
  const Index side = way.small_tiles ? 64 : 128;
  tiles.m = way.thin_m ? side / 2 : way.thin_n ? 128 : side;
  tiles.n = way.thin_n ? side / 2 : way.thin_m ? 128 : side;
  tiles.register_m = way.thin_m ? tiles.m : tiles.m / (way.thin_n ? 4 : 2);
  tiles.register_n = way.thin_n ? tiles.n : tiles.n / (way.thin_m ? 4 : 2);
  const bool is_largest = !way.is_thin() && !way.small_tiles;
  // Turing's copies pass through registers, so it needs twice the warps.
  if (is_largest && tiles.generation < 80) tiles.register_n /= 2;
  // Only Hopper is known to grant more than 48 KiB of local memory. Longer steps read a thin product's lines faster.
  const bool has_room = tiles.generation == 90;
  tiles.k = has_room && way.is_thin() ? 64 : 32;
  tiles.stages = has_room ? (way.is_thin() ? 3 : 4) : tiles.generation < 80 || is_largest ? 2 : 3;
  tiles.groups_per_unit = is_largest ? 2 : 3;
  tiles.may_halve = false;
  return tiles;
}

// A product of few steps spends most of its time starting and storing tiles, so long ones do it less often.
Tiles lengthened(Tiles tiles, Way way) {
  const Index thin = way.small_tiles ? thin_side / 2 : way.wide_tiles ? 2 * thin_side : thin_side;
  const Index along = thin == thin_side ? 256 : 128, warp_along = way.wide_tiles ? 32 : 64;
  tiles.m = way.thin_m ? thin : along;
  tiles.n = way.thin_n ? thin : along;
  tiles.k = 32;
  tiles.register_m = way.thin_m ? thin : warp_along;
  tiles.register_n = way.thin_n ? thin : warp_along;
  tiles.stages = 2;
  tiles.may_halve = false;
  return tiles;
}

Tiles own_tiles(Tiles tiles, Type type, Way way) {
  if (way.long_tiles) return lengthened(tiles, way);
  const bool is_in_place = !way.aligned && !way.realigned;
  return is_in_place && !(way.thin_m && way.thin_n) ? unaligned(tiles, way) : thinned(tiles, type, way);
}

std::vector<Parameters> seeds(Type type, ShapeClass shape, const DeviceInfo& device) {
  const int k = is_half(type) ? 32 : 16;
  std::vector<Tiling> tilings{{128, 128, k, 64, 64, 2, 2}, {128, 128, k, 64, 32, 2, 2}, {128, 64, k, 64, 32, 2, 2},
                              {128, 64, k, 32, 32, 2, 2},  {64, 64, k, 32, 32, 2, 4},   {64, 64, 2 * k, 32, 32, 2, 2}};
  if (device.identity.vendor == Vendor::intel) {
    tilings = {{64, 64, 16, 16, 16, 3, 2},
               {64, 64, k, 16, 16, 2, 2},
               {128, 64, k, 32, 16, 2, 2},
               {64, 64, k, 32, 16, 2, 2},
               {128, 128, k, 32, 32, 2, 1}};
  } else if (compute_capability(device) >= 80) {
    tilings.insert(tilings.begin(),
                   {{128, 128, k, 64, 64, 3, 2}, {256, 128, k, 64, 64, 4, 1}, {128, 128, 2 * k, 64, 64, 3, 1}});
  }
  if (shape != ShapeClass::large) std::ranges::reverse(tilings);
  return with_tilings(presets(spec), tilings);
}

}  // namespace
}  // namespace warp_units

extern constexpr Variant warp_units_variant{.spec = warp_units::spec,
                                            .is_meant_for = warp_units::is_meant_for,
                                            .tiles = warp_units::tiles_of,
                                            .contradiction = warp_units::contradiction,
                                            .resources = warp_units::resources,
                                            .program = warp_units::program_for,
                                            .seeds = warp_units::seeds,
                                            .needs_positive_terms = warp_units::needs_positive_terms,
                                            .own_tiles = warp_units::own_tiles,
                                            .takes_ragged_lines = true};

}  // namespace ballast::opencl::gemm
