// What a tuning entry holds, and what it is filed under.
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
enum class ShapeClass { small, large, skinny, long_k };
// The rungs of the ladder, best first.
enum class Source { tuned, vendor_default, portable };

inline constexpr std::array all_families{Family::map,         Family::reduce,      Family::matrix_vector,
                                         Family::rank_update, Family::block_solve, Family::pack,
                                         Family::gemm};
inline constexpr std::array all_shape_classes{ShapeClass::small, ShapeClass::large, ShapeClass::skinny,
                                              ShapeClass::long_k};

std::string_view name_of(Family family);
std::string_view name_of(ShapeClass shape);
std::string_view name_of(Source source);
// The form in which keys and names are compared: letter case and outer spaces are ignored, and '-' is '_'.
std::string keyword(std::string_view word);
std::optional<Family> family_named(std::string_view name);

struct ParameterSpec {
  std::string_view name;
  int min;
  int max;
  int preset;  // for an entry that leaves it out, so that older files still open when a parameter is added
};

struct VariantSpec {
  std::string_view name;
  std::span<const ParameterSpec> parameters;
};

// A kernel variant and a value for each of its parameters.
struct Parameters {
  std::string variant;
  std::map<std::string, int, std::less<>> values;

  bool operator==(const Parameters&) const = default;
  bool operator<(const Parameters& other) const {
    return std::tie(variant, values) < std::tie(other.variant, other.values);
  }

  // Throws for a name that the variant lacks.
  int operator[](std::string_view name) const;
  // A copy with some values changed.
  [[nodiscard]] Parameters with(std::initializer_list<std::pair<std::string_view, int>> changes) const;
};

Parameters presets(const VariantSpec& variant);

// As in "portable tile_m=64 tile_n=64".
std::string to_text(const Parameters& parameters);

}  // namespace ballast::tuning
