#include "preload/own_library.hpp"

#include <dlfcn.h>
#include <link.h>

#include <string>
#include <vector>

namespace ballast::preload {
namespace {

std::vector<std::string> loaded_files() {
  std::vector<std::string> files;
  dl_iterate_phdr(
      [](dl_phdr_info* object, std::size_t /*size*/, void* list) {
        static_cast<std::vector<std::string>*>(list)->emplace_back(object->dlpi_name);
        return 0;
      },
      &files);
  return files;
}

}  // namespace

// Python loads a wheel's libraries in a scope of their own, where RTLD_NEXT does not look.
OwnLibrary::OwnLibrary(const char* isamax) noexcept {
  // A library that has plain names too comes second: it may only forward them, as Julia's does.
  for (const bool plain_too : {false, true}) {
    for (const std::string& file : loaded_files()) {
      if (adopt(file.c_str(), isamax, plain_too)) return;
    }
  }
}

bool OwnLibrary::adopt(const char* file, const char* isamax, bool plain_too) {
  static constexpr char in_this_library = 0;
  void* const library = dlopen(file, RTLD_LAZY | RTLD_NOLOAD);
  if (library == nullptr) return false;
  const void* const routine = plain_too || dlsym(library, "isamax_") == nullptr ? dlsym(library, isamax) : nullptr;
  // A search covers a library's dependencies, so the definition may be in another file, or be Ballast's.
  Dl_info origin{}, ours{};
  if (dladdr(routine, &origin) == 0 || dladdr(&in_this_library, &ours) == 0 || origin.dli_fbase == ours.dli_fbase) {
    dlclose(library);
    return false;
  }
  library_ = dlopen(origin.dli_fname, RTLD_LAZY | RTLD_NOLOAD);
  dlclose(library);
  const ballast_options options{.size = sizeof(options), .system_blas = origin.dli_fname};
  if (ballast_open(&options, &handle_) != BALLAST_DONE) handle_ = nullptr;
  return true;
}

void* OwnLibrary::symbol(const char* name) const { return library_ != nullptr ? dlsym(library_, name) : nullptr; }

}  // namespace ballast::preload
