// Files that outlast a process which dies in a self-check.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "core/os/file.hpp"

namespace ballast::opencl {

// A locked file that is removed when its check ends. If the process ends first, only the lock goes.
class Marker {
 public:
  // The file's name starts with `stem`. Where it cannot be written, the check goes without.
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

// The text of a marker that no process holds any more.
std::optional<std::string> read_abandoned(const std::filesystem::path& path);

}  // namespace ballast::opencl
