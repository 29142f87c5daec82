// A BLAS or LAPACK that the program has loaded. It stays the CPU path of the calls that are meant for it.
#pragma once

#include <atomic>
#include <string_view>

#include "ballast/ballast.h"
#include "core/blas_names.hpp"
#include "core/os/loaded_object.hpp"

namespace ballast::preload {

// Objects have static storage, and take no lock: a fork could leave one held.
class OwnLibrary {
 public:
  struct Setup {
    // False if Ballast cannot take the library's calls, which it has said.
    bool is_reached = true;
    // With the library's BLAS as its system BLAS. Never closed.
    ballast_handle* handle = nullptr;
    // False if the user has named another library for the calls that stay on the CPU.
    bool is_cpu_blas = true;
    bool returns_complex_by_argument = false;
  };

  constexpr OwnLibrary() = default;
  // Stands for the library that would define `marker`, a Fortran routine, if Ballast did not. There may be none.
  constexpr OwnLibrary(Spelling spelling, const char* marker) : spelling_(spelling), marker_(marker) {}

  // Stands for this loaded file from now on. Only an object that has had no call can be assigned.
  void assign(Spelling spelling, const char* file) { spelling_ = spelling, file_ = file; }

  [[nodiscard]] Spelling spelling() const { return spelling_; }
  // The library's own definition of a name, or null.
  [[nodiscard]] void* symbol(const std::string& name);
  // The same for a name in the plain spelling, such as "dgemm_".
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
  std::atomic<const Place*> place_{nullptr};
  std::atomic<const Setup*> setup_{nullptr};
};

// Whether an object is Ballast's own, or Julia's libblastrampoline. Neither can be the CPU path: it would call back.
bool only_forwards(const LoadedObject& object);

// Warns that Ballast will not see a library's calls. In a strict run it ends the process instead.
void tell_passed_by(const char* file, const char* cause);

// Loads libballast if this library has not linked it, and gives the cause if that fails, or null.
const char* load_libballast();

}  // namespace ballast::preload
