#include "core/os/library.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <unistd.h>

#include <array>
#include <climits>
#include <cstring>
#include <utility>

namespace ballast {

std::string DynamicLibrary::folder() const {
  std::array<char, PATH_MAX> text{};
  dlinfo(handle_, RTLD_DI_ORIGIN, text.data());
  return text.data();
}

void* first_symbol(const char* name) { return dlsym(RTLD_DEFAULT, name); }

void* next_symbol(const char* name) { return dlsym(RTLD_NEXT, name); }

bool loader_is_busy() { return _r_debug.r_state != r_debug::RT_CONSISTENT; }

bool is_truncated_library(const char* file) {
  const int descriptor = open(file, O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return false;
  ElfW(Ehdr) header{};
  const bool is_elf = read(descriptor, &header, sizeof(header)) > 0 &&
                      std::memcmp(header.e_ident, ELFMAG, SELFMAG) == 0 && header.e_ehsize == sizeof(header);
  const off_t size = lseek(descriptor, 0, SEEK_END);
  close(descriptor);
  return is_elf && std::cmp_greater(header.e_shoff + std::size_t{header.e_shnum} * header.e_shentsize, size);
}

}  // namespace ballast
