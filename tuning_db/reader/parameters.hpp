// Defines the parameters that a tuning entry holds, and the keys under which it is filed.
#pragma once

#include <array>
#include <compare>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace ballast::tuning {

enum class Family { map, reduce, matrix_vector, rank_update, block_solve, pack, gemm };
// The class `integer` holds the products in double precision that are computed by integer products, of whatever shape.
enum class ShapeClass { small, large, skinny, long_k, integer };
// Says where parameters come from. The ladder tries these sources in order, and steps down when a kernel fails.
enum class Source { tuned, vendor_default, portable };

inline constexpr std::array all_families{Family::map,         Family::reduce,      Family::matrix_vector,
                                         Family::rank_update, Family::block_solve, Family::pack,
                                         Family::gemm};
inline constexpr std::array all_shape_classes{ShapeClass::small, ShapeClass::large, ShapeClass::skinny,
                                              ShapeClass::long_k, ShapeClass::integer};

std::string_view name_of(Family family);
std::string_view name_of(ShapeClass shape);
std::string_view name_of(Source source);
// Normalises a key or name for comparison. Letter case and outer spaces are ignored, and '-' equals '_'.
std::string keyword(std::string_view word);
std::optional<Family> family_named(std::string_view name);

struct ParameterSpec {
  std::string_view name;
  int min;
  int max;
  int preset;  // An entry that omits the parameter gets this value, so older files still load when one is added.
};

struct VariantSpec {
  std::string_view name;
  std::span<const ParameterSpec> parameters;
};

// Holds a kernel variant and a value for each of its parameters.
struct Parameters {
  std::string variant;
  std::map<std::string, int, std::less<>> values;

  bool operator==(const Parameters&) const = default;
  bool operator<(const Parameters& other) const {
    return std::tie(variant, values) < std::tie(other.variant, other.values);
  }

  // Throws for a name that the variant lacks.
  int operator[](std::string_view name) const;
  // Returns a copy with some values changed.
  [[nodiscard]] Parameters with(std::initializer_list<std::pair<std::string_view, int>> changes) const;
};

Parameters presets(const VariantSpec& variant);

// Returns text such as "portable tile_m=64 tile_n=64".
std::string to_text(const Parameters& parameters);

}  // namespace ballast::tuning
