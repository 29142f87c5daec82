#include "core/replace_file.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>
#include <random>

namespace ballast {

namespace fs = std::filesystem;

void throw_cannot_write(const fs::path& path) {
  throw std::system_error(errno, std::generic_category(), "cannot write " + path.string());
}

void replace_file(const fs::path& file, const std::string& text) {
  // Processes on different machines may share both the folder and a process id.
  const fs::path draft = file.parent_path() / fmt::format(".{}.{}", file.filename().string(), std::random_device()());
  std::FILE* stream = std::fopen(draft.c_str(), "we");
  if (stream == nullptr) throw_cannot_write(file);
  const bool written = std::fputs(text.c_str(), stream) >= 0 && std::fflush(stream) == 0 && fsync(fileno(stream)) == 0;
  if (std::fclose(stream) != 0 || !written) {
    unlink(draft.c_str());
    throw_cannot_write(file);
  }
  if (fs::exists(file)) fs::permissions(draft, fs::status(file).permissions());
  fs::rename(draft, file);
}

}  // namespace ballast
