#include "core/os/library.hpp"

#include <dlfcn.h>
#include <mach-o/loader.h>

#include <filesystem>
#include <fstream>

namespace ballast {

// The first search leaves out a library that was loaded privately, even the one that asks.
void* first_symbol(const char* name) {
  void* const found = dlsym(RTLD_DEFAULT, name);
  return found != nullptr ? found : dlsym(RTLD_SELF, name);
}

// dyld takes its lock for a fork, so no child finds it halfway.
bool loader_is_busy() { return false; }

bool is_truncated_library(const char* file) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(file, error);
  std::ifstream stream(file, std::ios::binary);
  const auto read_at = [&](std::streamoff place, auto& part) {
    return static_cast<bool>(stream.seekg(place).read(reinterpret_cast<char*>(&part), sizeof(part)));
  };
  mach_header_64 header{};
  if (error || !read_at(0, header) || header.magic != MH_MAGIC_64) return false;
  load_command command{};
  std::streamoff place = sizeof(header);
  for (std::uint32_t index = 0; index < header.ncmds; ++index, place += command.cmdsize) {
    if (!read_at(place, command)) return true;
    if (command.cmdsize == 0) return false;
    segment_command_64 segment{};
    if (command.cmd == LC_SEGMENT_64 && (!read_at(place, segment) || segment.fileoff + segment.filesize > size))
      return true;
  }
  return false;
}

}  // namespace ballast
