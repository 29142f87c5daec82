// This variant is for CPUs. One work-item takes each tile, packs A and B for the caches, and sums in vector registers.
#include <bit>

#include "backends/opencl/families/gemm/variant.hpp"

namespace ballast::opencl::gemm {
namespace cpu {
namespace {

struct Tuned {
  int tile_m, tile_k, register_vectors, register_n, vector_bytes, unroll_k, groups_per_unit, slice_cost;

  static constexpr auto specs = std::to_array<tuning::ParameterSpec>({{"tile_m", 1, 2048, 192},
                                                                      {"tile_k", 8, 1024, 256},
                                                                      {"register_vectors", 1, 8, 2},
                                                                      {"register_n", 1, 16, 6},
                                                                      {"vector_bytes", 0, 64, 0},
                                                                      {"unroll_k", 1, 16, 4},
                                                                      {"groups_per_unit", 1, 32, 1},
                                                                      {"slice_cost", 1, 1 << 20, 1024}});
};

constexpr tuning::VariantSpec spec{"cpu", Tuned::specs};

bool is_cpu(const DeviceInfo& device) { return device.identity.kind == DeviceKind::cpu; }

Index packed_bytes(const Tiles& tiles, Type type) {
  const Index elements = tiles.m * tiles.k * (is_complex(type) ? 2 : 1) + tiles.register_n * (tiles.k + 8);
  return elements * bytes_of(computed_type(type));
}

// tile_m and tile_k are upper bounds, because CPU drivers offer anything from 32 KiB of local memory to a whole cache.
Tiles tiles_of(const ParameterValues& values, Type type, const DeviceInfo& device) {
  const auto tuned = values.as<Tuned>();
  const Index vector_bytes =
      std::clamp<Index>(tuned.vector_bytes != 0 ? tuned.vector_bytes : device.vector_bytes, 16, 64);
  const Index rows = tuned.register_vectors * (vector_bytes / bytes_of(computed_type(type)));
  Tiles tiles{.m = std::max<Index>(tuned.tile_m / rows, 1) * rows,
              .k = tuned.tile_k,
              .register_m = rows,
              .register_n = tuned.register_n,
              .groups_per_unit = tuned.groups_per_unit,
              .slice_cost = tuned.slice_cost};
  while (packed_bytes(tiles, type) > device.local_memory_bytes && (tiles.m > rows || tiles.k > 8)) {
    if (tiles.m > rows && (2 * tiles.m > tiles.k || tiles.k <= 8)) {
      tiles.m -= rows;
    } else {
      tiles.k = std::max<Index>(tiles.k / 2, 8);
    }
  }
  tiles.n = tiles.m;
  return tiles;
}

// Returns how many real numbers one vector holds.
Index vector_width(const Config& config) {
  return config.tiles.register_m / config.values.as<Tuned>().register_vectors * (is_complex(config.type) ? 2 : 1);
}

std::optional<std::string> contradiction(const Config& config) {
  if (std::has_single_bit(static_cast<std::uint64_t>(vector_width(config)))) return std::nullopt;
  return "the vector width must be a power of two";
}

Resources resources(const Config& config) {
  return {.work_items = 1, .local_bytes = packed_bytes(config.tiles, config.type)};
}

Program program_for(const Call& /*call*/, const Config& config, Way /*way*/) {
  const Tiles& tiles = config.tiles;
  Program program({"gemm/tile.cl", "gemm/cpu.cl", "gemm/arguments.cl", "gemm/entry.cl"}, config.type);
  program.define("TILE_M", tiles.m).define("TILE_K", tiles.k);
  program.define("REGISTER_M", tiles.register_m).define("REGISTER_N", tiles.register_n);
  program.define("VECTOR_WIDTH", vector_width(config)).define("UNROLL_K", config.values.as<Tuned>().unroll_k);
  return program;
}

std::vector<Parameters> seeds(Type type, ShapeClass /*shape*/, const DeviceInfo& device) {
  if (!is_cpu(device)) return {};
  // Each pair is a register tile, as vectors per column and columns. The first two suit 16 vector registers, and the
  // others suit 32.
  std::vector<std::pair<int, int>> registers{{2, 6}, {3, 4}, {3, 8}, {4, 6}, {2, 12}};
  if (device.vector_bytes != 32) std::rotate(registers.begin(), registers.begin() + 2, registers.end());
  std::vector<Parameters> all;
  for (const int tile_m : {192, 384}) {
    for (const auto& [vectors, columns] : registers) {
      all.push_back(presets(spec).with({{"tile_m", tile_m},
                                        {"tile_k", is_complex(type) ? 128 : 256},
                                        {"register_vectors", vectors},
                                        {"register_n", columns}}));
    }
  }
  return all;
}

}  // namespace
}  // namespace cpu

extern constexpr Variant cpu_variant{.spec = cpu::spec,
                                     .is_meant_for = [](Type, const DeviceInfo&) { return true; },
                                     .tiles = cpu::tiles_of,
                                     .contradiction = cpu::contradiction,
                                     .resources = cpu::resources,
                                     .program = cpu::program_for,
                                     .seeds = cpu::seeds,
                                     .outclasses_portable = cpu::is_cpu,
                                     .has_flexible_tiles = true,
                                     .sums_in_output = true,
                                     .groups_per_tile = 2};

}  // namespace ballast::opencl::gemm
