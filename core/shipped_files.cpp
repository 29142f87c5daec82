#include "core/shipped_files.hpp"

#include "core/os/conventions.hpp"

namespace ballast {

std::filesystem::path plugin_folder_of(const std::filesystem::path& library) {
  const std::filesystem::path folder = std::filesystem::canonical(library).parent_path();
  std::filesystem::path beside = folder / "ballast";
  std::error_code ignored;
  if (this_system.has_run_paths || std::filesystem::is_directory(beside, ignored)) return beside;
  // Without run paths, the library is installed in bin, where programs find it.
  return folder.parent_path() / "lib" / "ballast";
}

std::string plugin_file_name(std::string_view backend) {
  return std::string("libballast_").append(backend).append(this_system.library_suffix);
}

}  // namespace ballast
