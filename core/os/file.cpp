#include "core/os/file.hpp"

#include <cerrno>
#include <system_error>

namespace ballast {

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(name_, ignored);
}

void throw_cannot_write(const std::filesystem::path& path) {
  throw std::system_error(errno, std::generic_category(), "cannot write " + path.string());
}

}  // namespace ballast
