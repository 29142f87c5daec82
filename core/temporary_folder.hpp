#pragma once

#include <cerrno>
#include <cstdlib>
#include <filesystem>

namespace ballast {

// A new private folder that is removed with all that it holds.
class TemporaryFolder {
 public:
  TemporaryFolder() : name_(std::filesystem::temp_directory_path() / "ballast-XXXXXX") {
    if (mkdtemp(name_.data()) == nullptr)
      throw std::system_error(errno, std::generic_category(), "cannot make " + name_);
  }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(name_, ignored);
  }

  [[nodiscard]] std::filesystem::path path() const { return name_; }
  std::filesystem::path operator/(std::string_view name) const { return path() / name; }

 private:
  std::string name_;
};

}  // namespace ballast
