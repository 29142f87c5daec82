#include "backends/opencl/families/gemm/search.hpp"

#include <algorithm>

namespace ballast::opencl::gemm {
namespace {

// Returns the parameter sets that differ from `seed` by one step in one parameter.
std::vector<Parameters> neighbours(const Parameters& seed) {
  std::vector<Parameters> all;
  for (const tuning::ParameterSpec& spec : ParameterValues(variant_specs(), seed).specs()) {
    if (spec.name == "vector_bytes" || spec.name == "band_tiles" || spec.name == "half_tiles" ||
        spec.name == "capability" || spec.name == "instruction")
      continue;
    const int value = seed[spec.name];
    const bool counted = spec.name == "stages" || spec.max == 1;
    for (const int changed : {counted ? value + 1 : value * 2, counted ? value - 1 : value / 2}) {
      if (changed >= spec.min && changed <= spec.max) all.push_back(seed.with({{spec.name, changed}}));
    }
  }
  return all;
}

// Each variant's best guess comes first, so that even a short search compares the variants.
std::vector<Parameters> seeds_for(Type type, ShapeClass shape, const DeviceInfo& device) {
  std::vector<Parameters> best, rest;
  bool tries_portable = true;
  for (const Variant* variant : all_variants()) {
    if ((variant == &integer_variant) != (shape == ShapeClass::integer)) continue;
    if (!variant->is_meant_for(type, device) || (variant == &portable_variant && !tries_portable)) continue;
    const std::vector<Parameters> seeds = variant->seeds(type, shape, device);
    if (seeds.empty()) continue;
    best.push_back(seeds.front());
    rest.insert(rest.end(), seeds.begin() + 1, seeds.end());
    tries_portable = tries_portable && !variant->outclasses_portable(device);
  }
  best.insert(best.end(), rest.begin(), rest.end());
  return best;
}

}  // namespace

std::vector<Parameters> search_space(Type type, ShapeClass shape, const DeviceInfo& device) {
  const std::vector<Parameters> seeds = seeds_for(type, shape, device);
  std::vector<Parameters> all;
  const auto add = [&](const Parameters& next) {
    const bool fits = !Config({variant_specs(), next}, type, device).misfit(device);
    if (fits && std::ranges::find(all, next) == all.end()) all.push_back(next);
  };
  std::ranges::for_each(seeds, add);
  for (const Parameters& seed : seeds) std::ranges::for_each(neighbours(seed), add);
  return all;
}

}  // namespace ballast::opencl::gemm
