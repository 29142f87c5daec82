#include "tuning_db/reader/parameters.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"

namespace ballast::tuning {
namespace {

template <class Values>
auto& value_named(Values& values, std::string_view name) {
  const auto found = values.find(name);
  if (found == values.end()) throw Error(Status::failed, "there is no parameter {}", name);
  return found->second;
}

}  // namespace

std::string keyword(std::string_view word) {
  std::string plain = folded(word);
  std::replace(plain.begin(), plain.end(), '-', '_');
  return plain;
}

std::string_view name_of(Family family) {
  constexpr std::array names{"map", "reduce", "matrix_vector", "rank_update", "block_solve", "pack", "gemm"};
  return names.at(static_cast<std::size_t>(family));
}

std::string_view name_of(ShapeClass shape) {
  constexpr std::array names{"small", "large", "skinny", "long_k", "integer"};
  return names.at(static_cast<std::size_t>(shape));
}

std::string_view name_of(Source source) {
  constexpr std::array names{"tuned", "vendor-default", "portable"};
  return names.at(static_cast<std::size_t>(source));
}

std::optional<Family> family_named(std::string_view name) {
  const std::string wanted = keyword(name);
  for (const Family family : all_families) {
    if (name_of(family) == wanted) return family;
  }
  return std::nullopt;
}

int Parameters::operator[](std::string_view name) const { return value_named(values, name); }

Parameters Parameters::with(std::initializer_list<std::pair<std::string_view, int>> changes) const {
  Parameters changed = *this;
  for (const auto& [name, value] : changes) value_named(changed.values, name) = value;
  return changed;
}

Parameters presets(const VariantSpec& variant) {
  Parameters parameters{std::string(variant.name), {}};
  for (const ParameterSpec& spec : variant.parameters) parameters.values.emplace(spec.name, spec.preset);
  return parameters;
}

std::string to_text(const Parameters& parameters) {
  std::string text = parameters.variant;
  for (const auto& [name, value] : parameters.values) text += fmt::format(" {}={}", name, value);
  return text;
}

}  // namespace ballast::tuning
