#include "core/os/library.hpp"

#include <dlfcn.h>

namespace ballast {

DynamicLibrary DynamicLibrary::load(const char* file) { return DynamicLibrary(dlopen(file, RTLD_NOW | RTLD_LOCAL)); }

const char* DynamicLibrary::last_failure() { return dlerror(); }

DynamicLibrary DynamicLibrary::if_loaded(const char* file) {
  return DynamicLibrary(dlopen(file, RTLD_LAZY | RTLD_NOLOAD));
}

void* DynamicLibrary::symbol(const std::string& name) const { return *this ? dlsym(handle_, name.c_str()) : nullptr; }

const char* file_containing(const void* address) {
  Dl_info place{};
  return dladdr(address, &place) != 0 ? place.dli_fname : nullptr;
}

}  // namespace ballast
