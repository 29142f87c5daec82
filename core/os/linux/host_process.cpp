#include <link.h>

#include <filesystem>
#include <iterator>

#include "core/error.hpp"
#include "core/os/library.hpp"
#include "core/os/posix/flavour.hpp"

namespace ballast::posix {

std::set<std::string> loaded_libraries() {
  std::set<std::string> names;
  dl_iterate_phdr(
      [](dl_phdr_info* library, std::size_t, void* found) {
        return guarded([&] { static_cast<std::set<std::string>*>(found)->insert(library->dlpi_name); });
      },
      &names);
  return names;
}

// The C library has a flag for this from glibc 2.32. It is looked up, so that one build runs on older ones too.
bool is_only_thread() {
  if (const auto* const flag = static_cast<const char*>(first_symbol("__libc_single_threaded"))) return *flag != 0;
  std::error_code ignored;
  return std::ranges::distance(std::filesystem::directory_iterator("/proc/self/task", ignored)) == 1;
}

}  // namespace ballast::posix
