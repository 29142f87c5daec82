#include "backends/opencl/driver/cache_folder.hpp"

#include <algorithm>
#include <fstream>

#include "core/os/file.hpp"

namespace ballast::opencl {

namespace fs = std::filesystem;

fs::path private_folder(const fs::path& cache_dir, std::string_view name) {
  if (cache_dir.empty()) return {};
  std::error_code ignored;
  fs::create_directories(cache_dir.parent_path(), ignored);
  make_private_folder(cache_dir);
  return make_private_folder(cache_dir / name) ? cache_dir / name : fs::path();
}

std::vector<fs::path> files_in(const fs::path& folder) {
  std::vector<fs::path> files;
  std::error_code error;
  for (fs::directory_iterator file(folder, error); !error && file != fs::directory_iterator(); file.increment(error))
    files.push_back(file->path());
  return files;
}

bool has_pattern(std::string_view text, std::string_view pattern) {
  return std::ranges::equal(text, pattern, [](char given, char wanted) {
    const auto within = [given](char first, char last) { return given >= first && given <= last; };
    if (wanted == '#') return within('0', '9') || within('a', 'f');
    return wanted == '?' ? within('0', '9') || within('a', 'z') || within('A', 'Z') : given == wanted;
  });
}

std::optional<std::string> start_of(const fs::path& file, std::size_t count) {
  std::error_code gone;
  if (!fs::is_regular_file(fs::symlink_status(file, gone))) return std::nullopt;
  std::ifstream stream(file, std::ios::binary);
  if (!stream) return std::nullopt;
  std::string text(count, '\0');
  text.resize(stream.read(text.data(), std::ssize(text)).gcount());
  return text;
}

}  // namespace ballast::opencl
