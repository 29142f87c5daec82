#include "backends/opencl/device/cache_folder.hpp"

#include <unistd.h>

namespace ballast::opencl {

namespace fs = std::filesystem;

bool only_we_can_write(const struct stat& facts) {
  return facts.st_uid == geteuid() && (facts.st_mode & (S_IWGRP | S_IWOTH)) == 0;
}

fs::path private_folder(const fs::path& cache_dir, std::string_view name) {
  if (cache_dir.empty()) return {};
  std::error_code ignored;
  fs::create_directories(cache_dir.parent_path(), ignored);
  fs::path folder = cache_dir / name;
  for (const fs::path& level : {cache_dir, folder}) mkdir(level.c_str(), S_IRWXU);
  struct stat facts {};
  return lstat(folder.c_str(), &facts) == 0 && S_ISDIR(facts.st_mode) && only_we_can_write(facts) ? folder : fs::path();
}

std::vector<fs::path> files_in(const fs::path& folder) {
  std::vector<fs::path> files;
  std::error_code error;
  for (fs::directory_iterator file(folder, error); !error && file != fs::directory_iterator(); file.increment(error))
    files.push_back(file->path());
  return files;
}

}  // namespace ballast::opencl
