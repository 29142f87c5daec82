#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "core/os/file.hpp"

namespace ballast::opencl {

// A marker is a locked file that exists while a self-check runs. If the process dies during the check, the file stays
// and only the lock is released, which tells later processes that the check did not end.
class Marker {
 public:
  // The file's name starts with `stem`. If it cannot be written, the check runs without a marker.
  Marker(const std::filesystem::path& stem, std::string_view text);
  Marker(const Marker&) = delete;
  Marker& operator=(const Marker&) = delete;
  ~Marker();

  // Leaves the file behind under another name.
  void keep_as(const std::filesystem::path& file);

 private:
  std::string name_;
  File file_;
};

// Returns the text of a marker that no process has locked any more.
std::optional<std::string> read_abandoned(const std::filesystem::path& path);

}  // namespace ballast::opencl
