#include "backends/opencl/families/gemm/gpu_tiles.hpp"

#include <bit>
#include <charconv>

#include "core/error.hpp"

namespace ballast::opencl::gemm {

std::vector<Parameters> with_tilings(const Parameters& base, const std::vector<Tiling>& tilings) {
  std::vector<Parameters> all;
  all.reserve(tilings.size());
  for (const Tiling& tiling : tilings) {
    all.push_back(base.with({{"tile_m", tiling.tile_m},
                             {"tile_n", tiling.tile_n},
                             {"tile_k", tiling.tile_k},
                             {"register_m", tiling.register_m},
                             {"register_n", tiling.register_n},
                             {"stages", tiling.stages},
                             {"groups_per_unit", tiling.groups_per_unit}}));
  }
  return all;
}

bool all_powers_of_two(std::initializer_list<Index> values) {
  return std::ranges::all_of(values,
                             [](Index value) { return std::has_single_bit(static_cast<std::uint64_t>(value)); });
}

std::optional<std::string> tile_contradiction(const Tiles& tiles, Index work_items) {
  if (!all_powers_of_two({tiles.m, tiles.n, tiles.k, tiles.register_m, tiles.register_n}))
    return "tile and register sizes must be powers of two";
  if (tiles.register_m > tiles.m || tiles.register_n > tiles.n) return "the register sizes must not exceed the tile's";
  if (work_items < std::max({tiles.m, tiles.n, tiles.k}))
    return fmt::format("{} work-items are too few to copy a line of the tile", work_items);
  return std::nullopt;
}

Tiles with_thin_sides(Tiles tiles, Type type, Way way) {
  const Index thin = way.small_tiles ? thin_side / 2 : thin_side;
  tiles.m = way.thin_m ? thin : 64;
  tiles.n = way.thin_n ? thin : 64;
  tiles.k = 128 / bytes_of(type);
  tiles.may_halve = false;
  return tiles;
}

void define_tiles(Program& program, const Call& call, const Tiles& tiles, Way way, bool fixed_layout) {
  program.define("TILE_M", tiles.m).define("TILE_N", tiles.n).define("TILE_K", tiles.k);
  program.define("STAGES", tiles.stages).define("ALIGNED", way.aligned ? 1 : 0);
  program.define("A_ALONG_DEPTH", fixed_layout && along_depth(call.a) ? 1 : 0);
  program.define("B_ALONG_DEPTH", fixed_layout && along_depth(call.b.transposed()) ? 1 : 0);
  if (has_mirrored_factor(call)) program.define(is_mirrored(call.a) ? "MIRRORED_A" : "MIRRORED_B", 1);
  if (way.aligned) program.accessing_aligned(tiles.copy_width);
}

int compute_capability(const DeviceInfo& device) {
  const std::string& architecture = device.identity.architecture;
  if (device.identity.vendor != tuning::Vendor::nvidia || !architecture.starts_with("sm_")) return 0;
  int capability = 0;
  std::from_chars(architecture.data() + 3, architecture.data() + architecture.size(), capability);
  return capability;
}

int capability_asked(int parameter, const DeviceInfo& device) {
  const int own = compute_capability(device);
  return parameter > 0 ? std::min(parameter, own) : own;
}

Index nvidia_local_bytes(int capability) {
  const bool has_most = capability == 90 || capability / 10 == 10;
  return Index{1024} * (capability < 80 ? 64 : capability == 80 ? 163 : has_most ? 227 : 99);
}

}  // namespace ballast::opencl::gemm
