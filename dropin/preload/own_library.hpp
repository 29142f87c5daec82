// Represents a BLAS or LAPACK that the program itself has loaded. Calls to it that stay on the CPU still run on it.
// These objects have static storage duration, and take no lock because a fork could leave one held.
#pragma once

#include <atomic>
#include <string_view>

#include "ballast/ballast.h"
#include "core/blas_names.hpp"
#include "core/os/loaded_object.hpp"

namespace ballast::preload {

class OwnLibrary {
 public:
  struct Setup {
    // This is false if Ballast cannot intercept the library's calls. The user has then been warned.
    bool is_reached = true;
    // This file is the system BLAS of the library's handle. It is null if the default handle serves.
    const char* system_blas = nullptr;
    // This is false if the user has named another library for the calls that stay on the CPU.
    bool is_cpu_blas = true;
    bool returns_complex_by_argument = false;

    // The first use opens the handle, which is never closed.
    [[nodiscard]] ballast_handle* handle() const;
  };

  constexpr OwnLibrary() = default;
  // Represents the library that would define the Fortran routine `marker` if Ballast did not. There may be none.
  constexpr OwnLibrary(Spelling spelling, const char* marker) : spelling_(spelling), marker_(marker) {}

  // Makes this object represent a loaded file. That is allowed only before the object has served a call.
  void assign(Spelling spelling, const char* file, bool needs_attachment) {
    spelling_ = spelling, file_ = file, needs_attachment_ = needs_attachment;
  }

  // Returns whether calls go straight to the library unless a handle is attached.
  [[nodiscard]] bool needs_attachment() const { return needs_attachment_; }
  [[nodiscard]] Spelling spelling() const { return spelling_; }
  // Returns the library's own definition of a symbol, or null.
  [[nodiscard]] void* symbol(const std::string& name);
  // Works like `symbol` for a name in the plain spelling, such as "dgemm_".
  [[nodiscard]] void* routine(std::string_view name) { return symbol(spelling_.of(name)); }
  // The first use loads libballast.
  const Setup& setup();

 private:
  struct Place {
    DynamicLibrary library{};
    const char* file = "";
  };

  const Place& place();
  [[nodiscard]] Place search() const;
  Setup set_up();

  Spelling spelling_;
  const char* marker_ = nullptr;
  const char* file_ = nullptr;
  bool needs_attachment_ = false;
  std::atomic<const Place*> place_{nullptr};
  std::atomic<const Setup*> setup_{nullptr};
};

// Returns whether an object is part of Ballast, or is Julia's libblastrampoline. Neither can serve as the CPU library,
// because it would call back into Ballast.
bool only_forwards(const LoadedObject& object);

// Warns that Ballast will not see a library's calls. In a strict run it ends the process instead.
void tell_passed_by(const char* file, const char* cause);

// Loads libballast unless this library is linked to it. Returns the cause of a failure, or null.
const char* load_libballast();

}  // namespace ballast::preload
