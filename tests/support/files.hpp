#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace ballast::test {

// A path under the build folder, such as "bin/ballast".
inline std::filesystem::path built(std::string_view relative) {
  return std::filesystem::path(BALLAST_BUILD_DIR) / relative;
}

std::string read_file(const std::filesystem::path& path);
void write_file(const std::filesystem::path& path, std::string_view text);

// A new folder that is removed with all that it holds.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(std::string_view name) const { return path_ / name; }

 private:
  std::filesystem::path path_;
};

}  // namespace ballast::test
