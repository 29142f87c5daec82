#include "core/os/file.hpp"

#include <sys/mman.h>

namespace ballast {

File File::in_memory() { return File(memfd_create("ballast", MFD_CLOEXEC)); }

}  // namespace ballast
