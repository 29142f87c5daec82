// The part of libballast's C API that the names need, loaded at the first call. `ballast run` preloads this library
// into every process. Were libballast linked, its C++ runtime would displace the newer one that a program may bring.
#include <dlfcn.h>

#include <array>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <string>

#include "ballast/ballast.h"

namespace {

void* load_host() {
  Dl_info self{};
  dladdr(reinterpret_cast<void*>(&load_host), &self);
  std::array<char, PATH_MAX> folder{};  // absolute, as it was when this library was loaded
  dlinfo(dlopen(self.dli_fname, RTLD_LAZY | RTLD_NOLOAD), RTLD_DI_ORIGIN, folder.data());
  return dlopen((std::string(folder.data()) + "/../../" BALLAST_HOST_FILE).c_str(), RTLD_NOW | RTLD_LOCAL);
}

template <auto* declared>
auto* in_host(const char* name) {
  static void* const function = [&] {
    void* const host = load_host();
    if (void* const found = host != nullptr ? dlsym(host, name) : nullptr) return found;
    std::fprintf(stderr, "ballast: error: %s\n", dlerror());
    std::abort();  // BLAS has no status
  }();
  return reinterpret_cast<decltype(declared)>(function);
}

}  // namespace

#define BALLAST_IN_HOST(name) in_host<name>(#name)

ballast_status ballast_open(const ballast_options* options, ballast_handle** handle) {
  return BALLAST_IN_HOST(ballast_open)(options, handle);
}
ballast_handle* ballast_default_handle() { return BALLAST_IN_HOST(ballast_default_handle)(); }
const ballast_plugin* ballast_table() { return BALLAST_IN_HOST(ballast_table)(); }
const char* ballast_last_error() { return BALLAST_IN_HOST(ballast_last_error)(); }
void ballast_write_reports() { BALLAST_IN_HOST(ballast_write_reports)(); }
