// Reads one entry of a tuning file: what it applies to, and its parameters.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <set>
#include <string>

#include "tuning_db/reader/database.hpp"

namespace ballast::tuning {

// An empty field matches every device. The strings have been through `folded`, so matching ignores letter case.
struct DevicePattern {
  std::optional<Vendor> vendor;
  std::optional<DeviceKind> kind;
  std::string architecture;
  std::string name;
  std::string platform;

  bool operator==(const DevicePattern&) const = default;
  [[nodiscard]] bool matches(const DeviceIdentity& device) const;
};

// Returns text such as: vendor amd, name "radeon".
std::string to_text(const DevicePattern& pattern);

// A scope says which devices, family, precisions and shape classes an entry applies to.
struct Scope {
  DevicePattern device;
  Family family{};
  std::set<Type> types;
  std::set<ShapeClass> shapes;

  bool operator==(const Scope&) const = default;
  [[nodiscard]] bool covers(const DeviceIdentity& identity, const Key& key) const;
  [[nodiscard]] bool is_narrower_than(const Scope& other) const;
};

struct Entry {
  Scope scope;
  Parameters parameters;
};

// These throw an Error that says what is wrong with the entry.
Scope read_scope(const nlohmann::json& entry);
Entry read_entry(const nlohmann::json& entry, const Schema& schema);

}  // namespace ballast::tuning
