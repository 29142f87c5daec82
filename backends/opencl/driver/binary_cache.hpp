#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "core/log.hpp"

namespace ballast::opencl {

// Keeps compiled programs on disk, shared safely among a user's processes. A disk error costs only speed.
class BinaryCache {
 public:
  BinaryCache(const std::filesystem::path& cache_dir, const Log& log, std::uintmax_t capacity_bytes = 256 << 20);

  // Returns the binary only if its entry is intact and was stored under exactly this key.
  [[nodiscard]] std::optional<std::string> load(const std::string& key) const;
  // Stores the binary, then removes the least recently used entries that exceed the capacity.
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
