#include "dropin/preload/own_library.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string>

#include "core/lazy.hpp"
#include "core/os/loaded_object.hpp"
#include "core/supervision.hpp"
#include "dropin/blas/library.hpp"

namespace ballast::preload {
namespace {

// BALLAST_LOG is parsed here, because the settings reader is in libballast, which may not be loaded.
bool is_off(std::string_view level) {
  return std::ranges::equal(level, std::string_view("off"),
                            [](char given, char wanted) { return (given | 0x20) == wanted; });
}

// Libraries that share a BLAS share a handle, and so one context on the device.
ballast_handle* handle_for(const char* blas) {
  struct Opened {
    std::string blas;
    ballast_handle* handle;
    const Opened* next;
  };
  static constinit std::atomic<const Opened*> newest{nullptr};
  for (const Opened* opened = newest; opened != nullptr; opened = opened->next) {
    if (opened->blas == blas) return opened->handle;
  }
  const ballast_options options{.size = sizeof(options), .system_blas = blas};
  ballast_handle* handle = nullptr;
  if (ballast_open(&options, &handle) != BALLAST_DONE) return nullptr;
  auto* const opened = new Opened{blas, handle, newest};
  while (!newest.compare_exchange_weak(opened->next, opened)) continue;
  return handle;
}

}  // namespace

void tell_passed_by(const char* file, const char* cause) {
  const std::string message = std::string("the calls to ") + file + " do not reach Ballast: " + cause;
  if (std::getenv(alarm_variable) != nullptr) netlib::end_process("strict mode", message.c_str());
  const char* const level = std::getenv("BALLAST_LOG");
  if (level == nullptr || !is_off(level)) std::fprintf(stderr, "ballast: warning: %s\n", message.c_str());
}

ballast_handle* OwnLibrary::Setup::handle() const {
  return system_blas != nullptr ? handle_for(system_blas) : ballast_default_handle();
}

OwnLibrary::Place OwnLibrary::search() const {
  const std::string marker = spelling_.of_fortran(marker_);
  const auto objects = LoadedObject::all();
  // Python loads a wheel's libraries in a local symbol scope, which RTLD_NEXT does not search.
  const void* const next = real_routine(next_symbol(marker.c_str()));
  for (const bool in_any_scope : {false, true}) {
    for (const LoadedObject& object : objects) {
      const bool defines_it = in_any_scope ? object.function(marker) != nullptr : object.contains(next);
      if (defines_it && !only_forwards(object)) return {DynamicLibrary::if_loaded(object.file()), object.file()};
    }
  }
  return {};
}

const OwnLibrary::Place& OwnLibrary::place() {
  return made_once(place_, [&] {
    return file_ != nullptr ? Place{DynamicLibrary::if_loaded(file_), file_} : search();
  });
}

void* OwnLibrary::symbol(const std::string& name) { return real_routine(place().library.symbol(name)); }

const OwnLibrary::Setup& OwnLibrary::setup() {
  return made_once(setup_, [&] { return set_up(); });
}

OwnLibrary::Setup OwnLibrary::set_up() {
  const char* const failure = load_libballast();
  if (!place().library) {
    if (failure != nullptr) netlib::end_process("libballast", failure);
    return {};
  }
  const auto passed_by = [&](const char* cause) {
    tell_passed_by(place().file, cause);
    return Setup{.is_reached = false};
  };
  if (failure != nullptr) return passed_by(failure);
  // For a LAPACK this is the BLAS that it depends on.
  void* const isamax = routine("isamax_");
  if (isamax == nullptr) return passed_by("it lacks isamax, which would show how wide its integers are");
  const char* const blas = file_containing(isamax);
  if (DynamicLibrary::if_loaded(blas).symbol("ballast_plugin_entry") != nullptr) return {};
  if (!spelling_.has_wide_integers() && !takes_narrow_integers(isamax))
    return passed_by("it has 64-bit integers under the plain names");

  void* const zdotc = routine("zdotc_");
  Setup setup{.returns_complex_by_argument = zdotc != nullptr && returns_complex_by_argument(zdotc)};
  const char* const named = std::getenv("BALLAST_SYSTEM_BLAS");
  setup.is_cpu_blas = spelling_ != plain_spelling || named == nullptr || *named == '\0';
  // On Debian, OpenBLAS's libblas.so.3 and liblapack.so.3 are both front ends to a third library.
  const char* const openblas = file_containing(DynamicLibrary::if_loaded(blas).symbol("openblas_get_config"));
  const bool is_face = spelling_ == plain_spelling && openblas != nullptr;
  if (setup.is_cpu_blas) setup.system_blas = is_face ? openblas : blas;
  return setup;
}

bool only_forwards(const LoadedObject& object) {
  static constexpr char in_this_library = 0;
  return object.contains(&in_this_library) || object.needs("libballast.so") ||
         object.function("ballast_behind_gate") != nullptr || object.function("lbt_forward") != nullptr;
}

}  // namespace ballast::preload
