#include "backends/opencl/families/gemm/gemm_search.hpp"

#include <algorithm>

namespace ballast::opencl::gemm {
namespace {

bool fits(const Parameters& parameters, Type type, const DeviceInfo& device) {
  return !Config(parameters, type, device).misfit(device);
}

struct Tiling {
  int tile_m;
  int tile_n;
  int tile_k;
  int register_m;
  int register_n;
  int stages;
  int groups_per_unit;
};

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

std::vector<Tiling> matrix_unit_tilings(Type type, ShapeClass shape) {
  if (is_complex(type) && shape == ShapeClass::large) {
    return {
        {64, 128, 16, 16, 64, 3, 1}, {64, 64, 8, 32, 32, 4, 2}, {128, 64, 16, 32, 32, 3, 1}, {64, 32, 8, 32, 16, 4, 3}};
  }
  if (is_complex(type)) {
    return {
        {64, 32, 8, 32, 16, 4, 2}, {32, 32, 16, 16, 16, 3, 2}, {64, 64, 16, 32, 16, 3, 1}, {64, 64, 8, 32, 32, 4, 2}};
  }
  if (shape == ShapeClass::large) {
    return {{128, 128, 16, 32, 64, 4, 1}, {128, 128, 32, 32, 32, 3, 1}, {128, 64, 16, 32, 32, 4, 2},
            {128, 128, 16, 64, 32, 4, 1}, {64, 128, 16, 32, 64, 3, 2},  {64, 64, 16, 32, 32, 3, 3}};
  }
  return {{64, 64, 16, 32, 32, 4, 2},  {64, 64, 32, 32, 16, 3, 1}, {64, 32, 16, 32, 16, 4, 2},
          {128, 64, 16, 32, 32, 4, 1}, {64, 64, 16, 32, 16, 4, 2}, {128, 128, 16, 32, 32, 4, 1}};
}

std::vector<Parameters> half_unit_seeds(ShapeClass shape) {
  std::vector<Parameters> seeds;
  for (const auto& [tile_m, tile_n, stages] : {std::tuple{256, 128, 4}, {128, 256, 4}, {128, 128, 3}, {128, 128, 5}}) {
    seeds.push_back(presets(Variant::half_units)
                        .with({{"tile_m", tile_m}, {"tile_n", tile_n}, {"stages", stages}, {"half_tiles", 1}}));
  }
  if (shape != ShapeClass::large) std::ranges::reverse(seeds);
  return seeds;
}

std::vector<Parameters> portable_seeds(Type type, ShapeClass shape, const DeviceInfo& device) {
  std::vector<Tiling> tilings{{128, 128, 8, 8, 8, 2, 2}, {256, 128, 8, 8, 16, 2, 1}, {128, 64, 8, 8, 8, 2, 2},
                              {128, 64, 8, 8, 4, 2, 2},  {64, 64, 16, 8, 8, 2, 4},   {64, 64, 16, 4, 4, 1, 2},
                              {64, 64, 8, 4, 4, 2, 2},   {32, 32, 16, 4, 4, 1, 4},   {32, 32, 16, 2, 2, 1, 2},
                              {16, 16, 8, 2, 2, 1, 4}};
  // Registers hold about 512 bytes of sums.
  std::erase_if(tilings, [&](const Tiling& tiling) {
    return tiling.register_m * tiling.register_n * bytes_of(computed_type(type)) > 512;
  });
  if (shape != ShapeClass::large)
    std::stable_partition(tilings.begin(), tilings.end(), [](const Tiling& tiling) { return tiling.tile_m <= 64; });
  std::vector<Parameters> seeds = with_tilings(presets(Variant::portable), tilings);
  for (Parameters& seed : seeds) {
    const int width = std::min(static_cast<int>(16 / bytes_of(computed_type(type))), seed["register_n"]);
    seed = seed.with({{"vector_width", width}, {"vector_copies", 1}, {"unroll_k", seed["tile_k"]}});
    // The device may lack the local memory for two stages, or the tile the elements for vector copies.
    for (const auto& [name, modest] : {std::pair{"vector_copies", 0}, {"stages", 1}}) {
      const Parameters changed = seed.with({{name, modest}});
      if (!fits(seed, type, device) && fits(changed, type, device)) seed = changed;
    }
  }
  return seeds;
}

std::vector<Parameters> cpu_seeds(Type type, const DeviceInfo& device) {
  // Sums in vectors x columns: the first two shapes fill 16 vector registers, the others 32.
  std::vector<std::pair<int, int>> registers{{2, 6}, {3, 4}, {3, 8}, {4, 6}, {2, 12}};
  if (device.vector_bytes != 32) std::rotate(registers.begin(), registers.begin() + 2, registers.end());
  std::vector<Parameters> seeds;
  for (const int tile_m : {192, 384}) {
    for (const auto& [vectors, columns] : registers) {
      seeds.push_back(presets(Variant::cpu)
                          .with({{"tile_m", tile_m},
                                 {"tile_k", is_complex(type) ? 128 : 256},
                                 {"register_vectors", vectors},
                                 {"register_n", columns}}));
    }
  }
  return seeds;
}

// The sets that differ from `seed` by one step in one parameter.
std::vector<Parameters> neighbours(const Parameters& seed) {
  std::vector<Parameters> all;
  for (const tuning::ParameterSpec& spec : variant_specs()[static_cast<std::size_t>(variant_of(seed))].parameters) {
    if (spec.name == "vector_bytes" || spec.name == "band_tiles" || spec.name == "half_tiles") continue;
    const int value = seed[spec.name];
    const bool counted = spec.name == "stages" || spec.max == 1;
    for (const int changed : {counted ? value + 1 : value * 2, counted ? value - 1 : value / 2}) {
      if (changed >= spec.min && changed <= spec.max) all.push_back(seed.with({{spec.name, changed}}));
    }
  }
  return all;
}

std::vector<Parameters> seeds_for(Type type, ShapeClass shape, const DeviceInfo& device) {
  if (device.identity.kind == DeviceKind::cpu) return cpu_seeds(type, device);
  std::vector<Parameters> portable = portable_seeds(type, shape, device);
  if (is_meant_for(Variant::half_units, type, device)) return half_unit_seeds(shape);
  if (!is_meant_for(Variant::matrix_units, type, device)) return portable;
  const bool large = shape == ShapeClass::large;
  const Parameters base =
      presets(Variant::matrix_units)
          .with({{"half_tiles", large ? 0 : 1}, {"paired_loads", large && type == Type::float64 ? 1 : 0}});
  // Later cards have the instruction but may run it slowly, so the portable variant stays in the race.
  std::vector<Parameters> seeds = with_tilings(base, matrix_unit_tilings(type, shape));
  if (device.identity.architecture != "sm_90") seeds.insert(seeds.begin() + 1, portable.begin(), portable.end());
  return seeds;
}

}  // namespace

std::vector<Parameters> search_space(Type type, ShapeClass shape, const DeviceInfo& device) {
  const std::vector<Parameters> seeds = seeds_for(type, shape, device);
  std::vector<Parameters> all;
  const auto add = [&](const Parameters& next) {
    if (std::ranges::find(all, next) == all.end() && fits(next, type, device)) all.push_back(next);
  };
  std::ranges::for_each(seeds, add);
  for (const Parameters& seed : seeds) std::ranges::for_each(neighbours(seed), add);
  return all;
}

}  // namespace ballast::opencl::gemm
