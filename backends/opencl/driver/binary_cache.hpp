#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "core/log.hpp"

namespace ballast::opencl {

// Compiled programs on disk, shared safely among a user's processes. Trouble with the disk costs only speed.
class BinaryCache {
 public:
  BinaryCache(const std::filesystem::path& cache_dir, const Log& log, std::uintmax_t capacity_bytes = 256 << 20);

  // Only an entry that is whole and was stored under this very key.
  [[nodiscard]] std::optional<std::string> load(const std::string& key) const;
  // Past the capacity, the entries that were used longest ago go.
  void store(const std::string& key, std::string_view binary) const;
  [[nodiscard]] bool usable() const { return !folder_.empty(); }

 private:
  [[nodiscard]] std::filesystem::path file_of(const std::string& key) const;
  void prune() const;

  std::filesystem::path folder_;
  Log log_;
  std::uintmax_t capacity_bytes_;
};

}  // namespace ballast::opencl
