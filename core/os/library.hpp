// This header wraps the dynamic linker. It needs only the C library, so that the preloaded libraries can use it.
#pragma once

#include <string>

namespace ballast {

// Refers to a loaded library, or to none. It is never unloaded, because drivers and BLAS libraries leave threads
// behind.
class DynamicLibrary {
 public:
  constexpr DynamicLibrary() = default;

  // Loads a library and binds all its symbols, without offering them to other libraries. After a failure,
  // `last_failure` returns the cause once.
  static DynamicLibrary load(const char* file);
  static const char* last_failure();
  // Returns an empty object unless the process has already loaded the library.
  static DynamicLibrary if_loaded(const char* file);

  explicit operator bool() const { return handle_ != nullptr; }
  // It searches the library and its dependencies, and returns null if none has the symbol.
  [[nodiscard]] void* symbol(const std::string& name) const;
  // Returns the absolute path of the library's folder, as it was when the library was loaded. Only Linux has this.
  [[nodiscard]] std::string folder() const;

 private:
  explicit DynamicLibrary(void* handle) : handle_(handle) {}

  void* handle_ = nullptr;
};

// Returns the definition that the program would bind to, or null.
void* first_symbol(const char* name);
// Returns the definition that the program would bind to if the library that holds this code did not define the name.
// Only Linux has this.
void* next_symbol(const char* name);

// Returns the dynamic linker's name for the library or program that holds an address, or null.
const char* file_containing(const void* address);

// Returns whether the dynamic linker was in the middle of loading or unloading a library when this process was forked.
bool loader_is_busy();

// Returns whether a library's file is shorter than its header says. The dynamic linker might map it and then crash.
bool is_truncated_library(const char* file);

}  // namespace ballast
