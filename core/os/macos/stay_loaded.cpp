// Each of our libraries links this, because exit handlers and a driver's threads outlive dlclose.
#include <dlfcn.h>

namespace {

__attribute__((constructor)) void stay_loaded() {
  Dl_info place{};
  if (dladdr(reinterpret_cast<void*>(&stay_loaded), &place) != 0)
    dlopen(place.dli_fname, RTLD_LAZY | RTLD_LOCAL | RTLD_NOLOAD | RTLD_NODELETE);
}

}  // namespace
