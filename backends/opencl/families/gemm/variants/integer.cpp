// This variant computes products of doubles from exact products of bytes. This file describes the kernel that
// multiplies the bytes, and integer_plan.cpp has the launches around it.
#include "backends/opencl/families/gemm/warp_loop.hpp"

namespace ballast::opencl::gemm {
namespace integer {
namespace {

using tuning::Vendor;

enum class Instruction { plain, dot_product, matrix_units };

struct Tuned {
  int tile_m, tile_n, tile_k, register_m, register_n, stages, band_tiles, instruction, capability;

  static constexpr auto specs = std::to_array<tuning::ParameterSpec>({{"tile_m", 16, 256, 32},
                                                                      {"tile_n", 16, 256, 32},
                                                                      {"tile_k", 32, 256, 64},
                                                                      {"register_m", 16, 128, 16},
                                                                      {"register_n", 16, 128, 16},
                                                                      {"stages", 2, 8, 2},
                                                                      {"band_tiles", 1, 1024, 8},
                                                                      {"instruction", 0, 2, 0},
                                                                      {"capability", 0, 999, 0}});
};

constexpr tuning::VariantSpec spec{"integer", Tuned::specs};

// The loop moves two bytes as it would one element of this type.
constexpr Type byte_pair = Type::float16;
constexpr Index lanes_of_dot_products = 16;

Instruction instruction_of(const ParameterValues& values) {
  return static_cast<Instruction>(values.as<Tuned>().instruction);
}

Dot dot_of(const DeviceInfo& device, int capability) {
  if (capability_asked(capability, device) >= 61) return Dot::nvidia;
  const auto is_one_of = [&](std::initializer_list<std::string_view> starts) {
    return device.identity.vendor == Vendor::amd &&
           std::ranges::any_of(starts, [&](auto start) { return device.identity.architecture.starts_with(start); });
  };
  if (is_one_of({"gfx11", "gfx120"})) return Dot::rdna3;
  return is_one_of({"gfx906", "gfx908", "gfx90a", "gfx94", "gfx950", "gfx1011", "gfx1012", "gfx103"}) ? Dot::amd
                                                                                                      : Dot::khronos;
}

Tiles tiles_of(const ParameterValues& values, Type /*type*/, const DeviceInfo& device) {
  const auto tuned = values.as<Tuned>();
  const Dot dot = instruction_of(values) == Instruction::plain ? Dot::plain : dot_of(device, tuned.capability);
  return {.m = tuned.tile_m,
          .n = tuned.tile_n,
          .k = tuned.tile_k / bytes_of(byte_pair),
          .register_m = tuned.register_m,
          .register_n = tuned.register_n,
          .stages = tuned.stages,
          .copy_width = widest_copy_bytes / bytes_of(byte_pair),
          .band = tuned.band_tiles,
          .vendor = device.identity.vendor,
          .generation = generation_of_units(device, tuned.capability),
          .dot = dot};
}

bool uses_units(const Config& config) { return instruction_of(config.values) == Instruction::matrix_units; }

bool has_instructions(const Config& config) {
  return !uses_units(config) || config.tiles.generation >= (config.tiles.vendor == Vendor::nvidia ? 75 : 1);
}

Index lanes(const Config& config) { return uses_units(config) ? lanes_of_units(config.tiles) : lanes_of_dot_products; }

Resources resources(const Config& config) { return loop_resources(config.tiles, lanes(config), byte_pair); }

std::optional<std::string> contradiction(const Config& config) {
  const Tiles& tiles = config.tiles;
  if (!has_instructions(config)) return "the device has no matrix units for bytes";
  if (auto reason = loop_contradiction(tiles, lanes(config))) return reason;
  if (resources(config).work_items < 16) return "a group needs at least 16 work-items";
  if (resources(config).local_bytes < (tiles.m + 16) * tiles.n) return "the stages must have room for a tile of bytes";
  return std::nullopt;
}

Program program_for(const Call& /*call*/, const Config& config, Way /*way*/) {
  const Tiles& tiles = config.tiles;
  Program program = uses_units(config) ? loop_on_units(tiles, byte_pair)
                                       : Program({"gemm/tile.cl", "gemm/warp_units/stage.cl", "gemm/integer/dots.cl",
                                                  "gemm/warp_units/fetch.cl", "gemm/warp_units/loop.cl"},
                                                 byte_pair)
                                             .define("DOT_INSTRUCTION", static_cast<Index>(tiles.dot));
  program.followed_by({"gemm/integer/moduli.cl", "gemm/integer/product.cl"}).define("BYTE_PAIRS", 1);
  // The planes of both operands are contiguous along k.
  const View lines = dense_view(byte_pair, Memory::opencl, nullptr, 2, 2, 2);
  define_tiles(program, {.a = lines.transposed(), .b = lines}, tiles, {.aligned = true}, true);
  return program.define("REGISTER_M", tiles.register_m).define("REGISTER_N", tiles.register_n);
}

std::vector<Parameters> seeds(Type /*type*/, ShapeClass /*shape*/, const DeviceInfo& /*device*/) {
  std::vector<Parameters> all;
  for (const auto& [m, n, k, register_m, register_n, stages, instruction] :
       std::to_array<std::array<int, 7>>({{128, 128, 64, 64, 64, 3, 2},
                                          {256, 128, 64, 64, 64, 4, 2},
                                          {128, 128, 128, 64, 64, 3, 2},
                                          {128, 64, 64, 64, 32, 2, 2},
                                          {64, 64, 32, 16, 16, 3, 2},
                                          {128, 128, 64, 32, 32, 2, 1},
                                          {64, 64, 64, 16, 16, 2, 1},
                                          {32, 32, 64, 16, 16, 2, 0}})) {
    all.push_back(presets(spec).with({{"tile_m", m},
                                      {"tile_n", n},
                                      {"tile_k", k},
                                      {"register_m", register_m},
                                      {"register_n", register_n},
                                      {"stages", stages},
                                      {"instruction", instruction}}));
  }
  return all;
}

}  // namespace
}  // namespace integer

extern constexpr Variant integer_variant{
    .spec = integer::spec,
    .is_meant_for = [](Type type, const DeviceInfo& /*device*/) { return needs_float64(type); },
    .tiles = integer::tiles_of,
    .contradiction = integer::contradiction,
    .resources = integer::resources,
    .program = integer::program_for,
    .seeds = integer::seeds,
    .has_instructions = integer::has_instructions};

}  // namespace ballast::opencl::gemm
