#include <mach-o/dyld.h>

#include "core/os/macos/task.hpp"
#include "core/os/posix/flavour.hpp"

namespace ballast::posix {

// Another thread may unload a library meanwhile, so the list is read up to its end and not by its count.
std::set<std::string> loaded_libraries() {
  std::set<std::string> names;
  for (std::uint32_t index = 0; const char* name = _dyld_get_image_name(index); ++index) names.insert(name);
  return names;
}

bool is_only_thread() { return macos::own_task().pti_threadnum == 1; }

}  // namespace ballast::posix
