#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "core/os/file.hpp"

namespace ballast::test {

// Returns the full path of a file in the build folder, such as "bin/ballast".
inline std::filesystem::path built(std::string_view relative) {
  return std::filesystem::absolute(BALLAST_BUILD_DIR) / relative;
}

std::string read_file(const std::filesystem::path& path);
void write_file(const std::filesystem::path& path, std::string_view text);

}  // namespace ballast::test
