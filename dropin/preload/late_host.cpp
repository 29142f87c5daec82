// This file forwards the part of the C API that the gates need to libballast, which it loads at the first call.
// `ballast run` preloads this library into every process. If it were linked to libballast, that library's C++ runtime
// would displace a newer one that the program may bring.
#include <string>

#include "ballast/ballast.h"
#include "core/lazy.hpp"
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
  const std::string folder = DynamicLibrary::if_loaded(file_containing(reinterpret_cast<void*>(&load_host))).folder();
  const auto file = DynamicLibrary::load((folder + "/../../" BALLAST_HOST_FILE).c_str());
  if (!file) return {.failure = DynamicLibrary::last_failure()};
#define BALLAST_IN_HOST(name) reinterpret_cast<decltype(&(name))>(file.symbol(#name))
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
