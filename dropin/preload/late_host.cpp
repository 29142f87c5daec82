// The part of libballast's C API that the gates need, loaded at the first call. `ballast run` preloads this library
// into every process. Were libballast linked, its C++ runtime would displace the newer one that a program may bring.
#include <dlfcn.h>

#include <array>
#include <climits>
#include <string>

#include "ballast/ballast.h"
#include "dropin/preload/made_once.hpp"
#include "dropin/preload/own_library.hpp"

namespace ballast::preload {
namespace {

struct Host {
  std::string failure;
  decltype(&ballast_open) open;
  decltype(&ballast_default_handle) default_handle;
  decltype(&ballast_table) table;
  decltype(&ballast_last_error) last_error;
  decltype(&ballast_write_reports) write_reports;
};

constinit std::atomic<const Host*> loaded_host{nullptr};

Host load_host() {
  Dl_info self{};
  dladdr(reinterpret_cast<void*>(&load_host), &self);
  std::array<char, PATH_MAX> folder{};  // absolute, as it was when this library was loaded
  dlinfo(dlopen(self.dli_fname, RTLD_LAZY | RTLD_NOLOAD), RTLD_DI_ORIGIN, folder.data());
  void* const file = dlopen((std::string(folder.data()) + "/../../" BALLAST_HOST_FILE).c_str(), RTLD_NOW | RTLD_LOCAL);
  if (file == nullptr) return {.failure = dlerror()};
#define BALLAST_IN_HOST(name) reinterpret_cast<decltype(&(name))>(dlsym(file, #name))
  return {"",
          BALLAST_IN_HOST(ballast_open),
          BALLAST_IN_HOST(ballast_default_handle),
          BALLAST_IN_HOST(ballast_table),
          BALLAST_IN_HOST(ballast_last_error),
          BALLAST_IN_HOST(ballast_write_reports)};
}

const Host& host() { return made_once(loaded_host, load_host); }

}  // namespace

const char* load_libballast() { return host().failure.empty() ? nullptr : host().failure.c_str(); }

}  // namespace ballast::preload

using ballast::preload::host;

ballast_status ballast_open(const ballast_options* options, ballast_handle** handle) {
  return host().open(options, handle);
}
ballast_handle* ballast_default_handle() { return host().default_handle(); }
const ballast_plugin* ballast_table() { return host().table(); }
const char* ballast_last_error() { return host().last_error(); }

void ballast_write_reports() {
  const auto* const loaded = ballast::preload::loaded_host.load();
  if (loaded != nullptr && loaded->failure.empty()) loaded->write_reports();
}
