#include "core/os/file.hpp"

namespace ballast {

// Shared memory on macOS can only be mapped, so this is a temporary file that has lost its name.
File File::in_memory() {
  std::error_code ignored;
  std::string name = std::filesystem::temp_directory_path(ignored) / "ballast-XXXXXX";
  File file = unique(name);
  if (file) remove_file(name);
  return file;
}

}  // namespace ballast
