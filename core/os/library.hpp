// Shared libraries. It needs only the C library, so that the preloaded libraries can use it.
#pragma once

#include <string>

namespace ballast {

// A loaded library, or none. It is never unloaded, because drivers and BLAS libraries leave threads behind.
class DynamicLibrary {
 public:
  constexpr DynamicLibrary() = default;

  // Binds all its symbols at once, and offers them to no other library. After a failure, `last_failure` has the cause.
  static DynamicLibrary load(const char* file);
  static const char* last_failure();
  // Returns none unless the process has loaded it already.
  static DynamicLibrary if_loaded(const char* file);

  explicit operator bool() const { return handle_ != nullptr; }
  // It searches the library and its dependencies, and returns null if none has the symbol.
  [[nodiscard]] void* symbol(const std::string& name) const;
  // The absolute path of its folder, as it was when the library was loaded.
  [[nodiscard]] std::string folder() const;

 private:
  explicit DynamicLibrary(void* handle) : handle_(handle) {}

  void* handle_ = nullptr;
};

// The definition that the program would bind to, or null.
void* first_symbol(const char* name);
// The one that it would bind to if the library that holds this code did not define the name.
void* next_symbol(const char* name);

// The library or program that holds an address, as the loader names it, or null.
const char* file_containing(const void* address);

// Whether the loader is in the middle of adding or removing a library.
bool loader_is_busy();

// Whether a library's file ends before its headers say. The loader would map it unchecked, and then crash.
bool is_truncated_library(const char* file);

}  // namespace ballast
