#include "backends/opencl/families/gemm/gemm_config.hpp"

#include <bit>
#include <charconv>

#include "core/error.hpp"

namespace ballast::opencl::gemm {
namespace {

using Spec = tuning::ParameterSpec;

constexpr std::array portable_specs{
    Spec{"tile_m", 1, 256, 64},      Spec{"tile_n", 1, 256, 64},        Spec{"tile_k", 1, 64, 8},
    Spec{"register_m", 1, 16, 4},    Spec{"register_n", 1, 16, 4},      Spec{"stages", 1, 2, 2},
    Spec{"vector_width", 1, 4, 1},   Spec{"vector_copies", 0, 1, 0},    Spec{"unroll_k", 1, 64, 8},
    Spec{"band_tiles", 1, 1024, 12}, Spec{"groups_per_unit", 1, 32, 2}, Spec{"slice_cost", 1, 1 << 20, 64}};

constexpr std::array cpu_specs{Spec{"tile_m", 1, 2048, 192},      Spec{"tile_k", 8, 1024, 256},
                               Spec{"register_vectors", 1, 8, 2}, Spec{"register_n", 1, 16, 6},
                               Spec{"vector_bytes", 0, 64, 0},    Spec{"unroll_k", 1, 16, 4},
                               Spec{"groups_per_unit", 1, 32, 1}, Spec{"slice_cost", 1, 1 << 20, 1024}};

constexpr std::array matrix_units_specs{
    Spec{"tile_m", 8, 256, 64},      Spec{"tile_n", 8, 256, 64},        Spec{"tile_k", 8, 64, 16},
    Spec{"register_m", 8, 64, 32},   Spec{"register_n", 8, 64, 16},     Spec{"stages", 2, 8, 3},
    Spec{"band_tiles", 1, 1024, 12}, Spec{"groups_per_unit", 1, 32, 1}, Spec{"slice_cost", 1, 1 << 20, 128},
    Spec{"half_tiles", 0, 1, 0},     Spec{"paired_loads", 0, 1, 0}};

constexpr std::array half_units_specs{Spec{"tile_m", 64, 256, 128},         Spec{"tile_n", 64, 256, 128},
                                      Spec{"tile_k", 64, 64, 64},           Spec{"stages", 3, 8, 4},
                                      Spec{"band_tiles", 1, 1024, 8},       Spec{"groups_per_unit", 1, 32, 1},
                                      Spec{"slice_cost", 1, 1 << 20, 1024}, Spec{"half_tiles", 0, 1, 0}};

// In the order of Variant.
constexpr std::array<tuning::VariantSpec, 4> specs{{{"portable", portable_specs},
                                                    {"cpu", cpu_specs},
                                                    {"matrix_units", matrix_units_specs},
                                                    {"half_units", half_units_specs}}};

constexpr Index warp_size = 32;
constexpr Index widest_copy_bytes = 16;
// What a work-group can have on compute capability 9.0, although the driver reports 48 KiB.
constexpr Index matrix_units_local_bytes = 227 * 1024;

bool all_powers_of_two(std::initializer_list<Index> values) {
  return std::ranges::all_of(values,
                             [](Index value) { return std::has_single_bit(static_cast<std::uint64_t>(value)); });
}

}  // namespace

std::span<const tuning::VariantSpec> variant_specs() { return specs; }

Variant variant_of(const Parameters& parameters) {
  const auto* found = std::ranges::find(specs, parameters.variant, &tuning::VariantSpec::name);
  if (found == specs.end()) throw Error(Status::failed, "gemm has no variant {}", parameters.variant);
  return static_cast<Variant>(found - specs.begin());
}

Parameters presets(Variant variant) { return tuning::presets(specs.at(static_cast<std::size_t>(variant))); }

bool has_matrix_units(const DeviceInfo& device) {
  const std::string& architecture = device.identity.architecture;
  if (device.identity.vendor != tuning::Vendor::nvidia || !architecture.starts_with("sm_")) return false;
  int capability = 0;
  std::from_chars(architecture.data() + 3, architecture.data() + architecture.size(), capability);
  return capability >= 90;
}

bool is_meant_for(Variant variant, Type type, const DeviceInfo& device) {
  if (variant == Variant::matrix_units) return !is_half(type) && has_matrix_units(device);
  if (variant != Variant::half_units) return true;
  return is_half(type) && has_matrix_units(device) && device.identity.architecture == "sm_90";
}

Config::Config(const Parameters& parameters, Type element_type, const DeviceInfo& device)
    : variant(variant_of(parameters)),
      type(element_type),
      tile_m(parameters["tile_m"]),
      tile_k(parameters["tile_k"]),
      register_n(variant == Variant::half_units ? 0 : parameters["register_n"]),
      groups_per_unit(parameters["groups_per_unit"]),
      slice_cost(parameters["slice_cost"]) {
  if (variant == Variant::cpu) {
    fit_to_cpu(parameters, device);
    return;
  }
  tile_n = parameters["tile_n"];
  stages = parameters["stages"];
  band_tiles = parameters["band_tiles"];
  if (variant != Variant::half_units) register_m = parameters["register_m"];
  if (variant != Variant::portable) {
    copy_width = widest_copy_bytes / bytes_of(type);
    half_tiles = parameters["half_tiles"] != 0;
    paired_loads = variant == Variant::matrix_units && parameters["paired_loads"] != 0;
    return;
  }
  vector_width = parameters["vector_width"];
  copy_width = parameters["vector_copies"] != 0 ? vector_width : 1;
  unroll_k = std::min<Index>(parameters["unroll_k"], tile_k);
}

// tile_m and tile_k are upper bounds here, since CPU drivers give anything from 32 KiB to a whole cache.
void Config::fit_to_cpu(const Parameters& parameters, const DeviceInfo& device) {
  const Index wanted_bytes = parameters["vector_bytes"];
  const Index vector_bytes = std::clamp<Index>(wanted_bytes != 0 ? wanted_bytes : device.vector_bytes, 16, 64);
  vector_width = vector_bytes / bytes_of(real_type(computed_type(type)));
  register_m = parameters["register_vectors"] * (vector_bytes / bytes_of(computed_type(type)));
  unroll_k = parameters["unroll_k"];
  tile_m = std::max(tile_m / register_m, Index{1}) * register_m;
  while (local_bytes() > device.local_memory_bytes && (tile_m > register_m || tile_k > 8)) {
    if (tile_m > register_m && (2 * tile_m > tile_k || tile_k <= 8)) {
      tile_m -= register_m;
    } else {
      tile_k = std::max<Index>(tile_k / 2, 8);
    }
  }
  tile_n = tile_m;
}

Config Config::halved() const {
  const Index fewest = is_complex(type) ? 8 : 16;
  Config half = *this;
  half.half_tiles = false;
  half.tile_m /= 2;
  half.tile_n /= 2;
  if (register_m > fewest) half.register_m /= 2;
  if (register_n > fewest) half.register_n /= 2;
  return half;
}

Index Config::threads() const {
  if (variant == Variant::cpu) return 1;
  if (variant == Variant::half_units) return 2 * tile_n;
  return tile_m / register_m * (tile_n / register_n) * (variant == Variant::matrix_units ? warp_size : 1);
}

// The size of each kernel's Workspace; for the matrix units, in the worse orientation.
Index Config::local_bytes() const {
  if (variant == Variant::half_units) return stages * tile_k * (tile_m + tile_n) * bytes_of(type);
  const Index size = bytes_of(computed_type(type));
  if (variant == Variant::cpu) return (tile_m * tile_k * (is_complex(type) ? 2 : 1) + register_n * (tile_k + 8)) * size;
  if (variant == Variant::portable) return stages * tile_k * (tile_m + tile_n + 2 * vector_width) * size;
  const auto staged = [&](Index extent, Index padding) {
    return std::max(extent * (tile_k + padding) * size, tile_k * (extent * size + 32));
  };
  return stages * (staged(tile_m, 4) + staged(tile_n, paired_loads ? 8 : 4));
}

std::optional<std::string> Config::contradiction() const {
  if (!all_powers_of_two({vector_width})) return "the vector width must be a power of two";
  if (variant == Variant::cpu) return std::nullopt;
  if (variant == Variant::half_units) {
    if (!all_powers_of_two({tile_m, tile_n}) || std::min(tile_m, tile_n) < 64)
      return "tile_m and tile_n must be 64, 128 or 256";
    if (tile_m * tile_n > 256 * 128) return "the registers hold no more than 256 x 128 sums";
    return std::nullopt;
  }
  if (!all_powers_of_two({tile_m, tile_n, tile_k, register_m, register_n})) {
    return "tile and register sizes must be powers of two";
  }
  if (register_m > tile_m || register_n > tile_n) return "the register sizes must not exceed the tile's";
  if (threads() < std::max({tile_m, tile_n, tile_k})) {
    return fmt::format("{} work-items are too few to copy a line of the tile", threads());
  }
  if (variant == Variant::matrix_units) {
    if (!is_complex(type) && std::min(register_m, tile_k) < 16) return "real types need register_m and tile_k >= 16";
    if (is_complex(type) && paired_loads) return "paired_loads is for real types";
    return std::nullopt;
  }
  if (vector_width > std::min({register_m, register_n, tile_k})) {
    return "vector_width must not exceed register_m, register_n or tile_k";
  }
  if (std::min(tile_m, tile_n) * tile_k < threads() * copy_width) {
    return fmt::format("one step of the tile has too few elements for {} work-items to copy", threads());
  }
  return std::nullopt;
}

std::optional<std::string> Config::misfit(const DeviceInfo& device) const {
  if (auto reason = contradiction()) return reason;
  if (half_tiles) {
    if (const auto reason = halved().contradiction()) return "for half tiles, " + *reason;
  }
  const Index most_threads = device.longest_group();
  if (threads() > most_threads) {
    return fmt::format("it needs {} work-items in a group, and the device allows {}", threads(), most_threads);
  }
  const bool on_units = variant == Variant::matrix_units || variant == Variant::half_units;
  const Index most_bytes = on_units ? matrix_units_local_bytes : device.local_memory_bytes;
  if (local_bytes() > most_bytes) {
    return fmt::format("it needs {} bytes of local memory, and the device has {}", local_bytes(), most_bytes);
  }
  return std::nullopt;
}

}  // namespace ballast::opencl::gemm
