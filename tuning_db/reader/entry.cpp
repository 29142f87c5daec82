#include "tuning_db/reader/entry.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <cmath>
#include <tuple>
#include <vector>

#include "core/text.hpp"
#include "core/types.hpp"
#include "tuning_db/reader/document.hpp"
#include "tuning_db/reader/text_faults.hpp"

namespace ballast::tuning {
namespace {

using nlohmann::json;

std::string_view word_for(Type type) { return precision_name(type); }
std::string_view word_for(const VariantSpec& variant) { return variant.name; }
template <class Enum>
std::string_view word_for(Enum value) {
  return tuning::name_of(value);
}

template <class Choices>
const auto& one_of(const Choices& choices, std::string_view key, const json& value) {
  std::vector<std::string_view> words;
  for (const auto& choice : choices) {
    words.push_back(word_for(choice));
    if (value.is_string() && keyword(value.get_ref<const std::string&>()) == words.back()) return choice;
  }
  throw Error(Status::invalid, "{} {} is not one of {}", key, shown(value), fmt::join(words, ", "));
}

// Reads one name or a list of names. Returns all choices if the key is left out.
template <class Choice, std::size_t count>
std::set<Choice> some_of(const std::array<Choice, count>& choices, const Members& members, std::string_view key) {
  const json* value = members.find(key);
  if (value == nullptr) return {choices.begin(), choices.end()};
  if (!value->is_array()) return {one_of(choices, key, *value)};
  if (value->empty()) throw Error(Status::invalid, "{} is an empty list; leave it out to mean all", key);
  std::set<Choice> chosen;
  for (const json& item : *value) chosen.insert(one_of(choices, key, item));
  return chosen;
}

std::string folded_text(const Members& members, std::string_view key) {
  const json* value = members.find(key);
  if (value == nullptr) return {};
  if (!value->is_string()) throw Error(Status::invalid, "{} must be text, not {}", key, shown(*value));
  std::string text = folded(value->get_ref<const std::string&>());
  if (deceptive_character(text)) throw Error(Status::invalid, "{} {} can match no device", key, shown(*value));
  return text;
}

DevicePattern read_device(const json& device) {
  constexpr std::array<std::string_view, 5> keys{"vendor", "type", "architecture", "name", "platform"};
  const Members members(device, "device", keys);
  DevicePattern pattern{.architecture = folded_text(members, "architecture"),
                        .name = folded_text(members, "name"),
                        .platform = folded_text(members, "platform")};
  if (const json* vendor = members.find("vendor")) pattern.vendor = one_of(all_vendors, "vendor", *vendor);
  if (const json* kind = members.find("type")) pattern.kind = one_of(all_device_kinds, "type", *kind);
  return pattern;
}

Parameters read_parameters(const json& values, const VariantSpec& variant) {
  std::vector<std::string_view> names;
  for (const ParameterSpec& spec : variant.parameters) names.push_back(spec.name);
  const Members members(values, "parameters", names);
  Parameters parameters = presets(variant);
  for (const ParameterSpec& spec : variant.parameters) {
    const json* value = members.find(spec.name);
    if (value == nullptr) continue;
    const double number = value->is_number() ? value->get<double>() : NAN;
    if (number != std::floor(number) || number < spec.min || number > spec.max) {
      throw Error(Status::invalid, "{} is {}, but must be an integer from {} to {}", spec.name, shown(*value), spec.min,
                  spec.max);
    }
    parameters.values.find(spec.name)->second = static_cast<int>(number);
  }
  return parameters;
}

Members entry_members(const json& entry) {
  constexpr std::array<std::string_view, 7> keys{"device",  "family",     "precision", "shape",
                                                 "variant", "parameters", "provenance"};
  return {entry, "the entry", keys};
}

}  // namespace

bool DevicePattern::matches(const DeviceIdentity& device) const {
  const auto holds = [](const std::string& text, const std::string& part) {
    return folded(text).find(part) != std::string::npos;
  };
  return vendor.value_or(device.vendor) == device.vendor && kind.value_or(device.kind) == device.kind &&
         (architecture.empty() || architecture == folded(device.architecture)) && holds(device.name, name) &&
         holds(device.platform, platform);
}

std::string to_text(const DevicePattern& pattern) {
  std::vector<std::string> parts;
  if (pattern.vendor) parts.push_back(fmt::format("vendor {}", name_of(*pattern.vendor)));
  if (pattern.kind) parts.push_back(fmt::format("type {}", name_of(*pattern.kind)));
  for (const auto& [key, text] :
       {std::pair("architecture", pattern.architecture), {"name", pattern.name}, {"platform", pattern.platform}}) {
    if (!text.empty()) parts.push_back(fmt::format("{} {}", key, shown(text)));
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

bool Scope::covers(const DeviceIdentity& identity, const Key& key) const {
  return family == key.family && types.contains(key.type) && shapes.contains(key.shape) && device.matches(identity);
}

bool Scope::is_narrower_than(const Scope& other) const {
  const auto narrowness = [](const Scope& scope) {
    const DevicePattern& pattern = scope.device;
    return std::tuple(pattern.name.size(), !pattern.architecture.empty(), pattern.vendor.has_value(),
                      !pattern.platform.empty(), pattern.kind.has_value(), -std::ssize(scope.shapes),
                      -std::ssize(scope.types));
  };
  return narrowness(*this) > narrowness(other);
}

Scope read_scope(const json& entry) {
  const Members members = entry_members(entry);
  const json* device = members.find("device");
  return {.device = device != nullptr ? read_device(*device) : DevicePattern{},
          .family = one_of(all_families, "family", members.required("family")),
          .types = some_of(all_precisions, members, "precision"),
          .shapes = some_of(all_shape_classes, members, "shape")};
}

Entry read_entry(const json& entry, const Schema& schema) {
  Scope scope = read_scope(entry);
  const Members members = entry_members(entry);
  const std::span<const VariantSpec> variants = schema(scope.family);
  const VariantSpec variant = one_of(variants, "variant", members.required("variant"));
  const json* values = members.find("parameters");
  return {std::move(scope), values != nullptr ? read_parameters(*values, variant) : presets(variant)};
}

}  // namespace ballast::tuning
