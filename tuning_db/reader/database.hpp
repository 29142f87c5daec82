#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "ballast/view.hpp"
#include "core/log.hpp"
#include "tuning_db/reader/device_identity.hpp"
#include "tuning_db/reader/parameters.hpp"

namespace ballast::tuning {

// Returns the variants of a family, with their parameters' names and ranges.
using Schema = std::function<std::span<const VariantSpec>(Family)>;

struct Key {
  Family family;
  Type type;
  ShapeClass shape;

  auto operator<=>(const Key&) const = default;
};

struct Match {
  Source source;
  Parameters parameters;          // All are present and within their ranges.
  std::string origin;             // This names the file that holds them.
  std::filesystem::path place{};  // This is the file or folder that was given. It is empty for a shipped entry.
};

// Holds the tuned entries in `places` (files or folders, best first), then the shipped entries and vendor defaults.
class Database {
 public:
  // A bad file or entry is named in a warning and skipped. An empty path, or a user's folder that does not exist yet,
  // is passed over silently.
  Database(std::span<const std::filesystem::path> places, const Schema& schema, const Log& log);
  ~Database();

  // Returns every entry that applies, best first: the tuned ones, then the defaults by architecture, vendor and device
  // type.
  [[nodiscard]] std::vector<Match> find(const DeviceIdentity& device, const Key& key) const;
  // Returns the warnings about the files and entries that were skipped in `place`, which is one of `places`.
  [[nodiscard]] std::vector<std::string> refusals(const std::filesystem::path& place) const;
  // Returns the devices other than `device` that the entries in `place` are for, worded for a message.
  [[nodiscard]] std::set<std::string> other_devices(const std::filesystem::path& place,
                                                    const DeviceIdentity& device) const;

 private:
  struct Entries;
  std::unique_ptr<Entries> entries_;
};

}  // namespace ballast::tuning
