// This variant is for matrix units whose operands lie in a warp's registers: NVIDIA's from Turing on, AMD's WMMA and
// MFMA, and Intel's XMX. They share one tile loop, and each vendor has a file of instructions and one of lane layouts.
#include "backends/opencl/families/gemm/gpu_tiles.hpp"
#include "core/error.hpp"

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

// The generation is AMD's major version, or the size of Intel's sub-groups. It is 0 for a device without such units.
constexpr int cdna = 9;

int generation_of(const DeviceInfo& device, int capability) {
  const std::string& name = device.identity.architecture;
  if (device.identity.vendor == Vendor::nvidia) return capability_asked(capability, device);
  if (device.identity.vendor == Vendor::intel) return name == "xmx8" ? 8 : name == "xmx16" ? 16 : 0;
  if (device.identity.vendor != Vendor::amd) return 0;
  if (name == "gfx90a" || name == "gfx942" || name == "gfx950") return cdna;
  return name.starts_with("gfx11") ? 11 : name.starts_with("gfx120") ? 12 : 0;
}

bool has_instruction(Vendor vendor, int generation, Type type) {
  if (vendor == Vendor::amd && generation == cdna) return !is_complex(type);
  return is_half(type) && generation >= (vendor != Vendor::nvidia ? 1 : type == Type::bfloat16 ? 80 : 75);
}

bool is_meant_for(Type type, const DeviceInfo& device) {
  // These cards' instructions for the half types take subnormal numbers for zeros.
  if (device.identity.architecture == "gfx90a" && is_half(type)) return false;
  return has_instruction(device.identity.vendor, generation_of(device, 0), type);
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
          .generation = generation_of(device, tuned.capability)};
}

Resources resources(const Config& config) {
  const Tiles& tiles = config.tiles;
  const bool is_cdna = tiles.vendor == Vendor::amd && tiles.generation == cdna;
  const Index lanes = tiles.vendor == Vendor::intel ? tiles.generation : is_cdna ? 64 : 32;
  return {.work_items = tiles.m / tiles.register_m * (tiles.n / tiles.register_n) * lanes,
          .local_bytes = tiles.stages * tiles.k * (tiles.m + tiles.n) * bytes_of(config.type),
          .local_limit =
              tiles.vendor == Vendor::nvidia ? std::optional(nvidia_local_bytes(tiles.generation)) : std::nullopt};
}

std::optional<std::string> contradiction(const Config& config) {
  const Tiles& tiles = config.tiles;
  if (!has_instruction(tiles.vendor, tiles.generation, config.type)) return "that capability has no such instruction";
  if (!all_powers_of_two({tiles.m, tiles.n, tiles.k, tiles.register_m, tiles.register_n}))
    return "tile and register sizes must be powers of two";
  if (tiles.register_m > tiles.m || tiles.register_n > tiles.n) return "the register sizes must not exceed the tile's";
  if (is_half(config.type) && tiles.k < 16) return "the half types need tile_k >= 16";
  const Index copied = resources(config).work_items * tiles.copy_width;
  if (copied < std::max({tiles.m, tiles.n, tiles.k}) || copied > std::min(tiles.m, tiles.n) * tiles.k)
    return fmt::format("the work-items copy {} elements at once, which must be from a line to a step of the tile",
                       copied);
  return std::nullopt;
}

Program with_files(Type type, const char* instructions, const char* lanes) {
  return {{"gemm/tile.cl", "gemm/warp_units/stage.cl", instructions, lanes, "gemm/warp_units/loop.cl",
           "gemm/held_sums.cl", "gemm/output.cl", "gemm/entry.cl"},
          type};
}

Program vendor_program(const Config& config) {
  const int generation = config.tiles.generation;
  if (config.tiles.vendor == Vendor::amd)
    return with_files(config.type, "gemm/warp_units/amd_instructions.cl", "gemm/warp_units/amd.cl")
        .define("GFX", generation);
  if (config.tiles.vendor == Vendor::intel) {
    return with_files(config.type, "gemm/warp_units/intel_instructions.cl", "gemm/warp_units/intel.cl")
        .define("SUB_GROUP", generation);
  }
  return Program({"gemm/tile.cl", "gemm/ptx.cl", "gemm/warp_units/stage.cl", "gemm/warp_units/nvidia_instructions.cl",
                  "gemm/warp_units/nvidia.cl", "gemm/warp_units/loop.cl", "gemm/held_sums.cl", "gemm/output.cl",
                  "gemm/entry.cl"},
                 config.type)
      .define("CAPABILITY", generation >= 80 ? 80 : 75);
}

Program program_for(const Call& call, const Config& config, Way way) {
  Program program = vendor_program(config);
  define_tiles(program, call, config.tiles, way, true);
  return program.define("REGISTER_M", config.tiles.register_m).define("REGISTER_N", config.tiles.register_n);
}

// Such a product is bound by memory, so it needs many small work-groups that each have many bytes on their way.
Tiles thinned(Tiles tiles, Type type, Way way) {
  tiles = with_thin_sides(tiles, type, way);
  tiles.register_m = tiles.register_n = 16;
  tiles.stages = way.aligned && tiles.vendor == Vendor::nvidia && tiles.generation >= 80 ? 4 : 2;
  tiles.groups_per_unit = 4;
  return tiles;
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
                                            .thinned = warp_units::thinned,
                                            .takes_ragged_lines = true};

}  // namespace ballast::opencl::gemm
