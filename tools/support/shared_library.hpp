#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/os/conventions.hpp"
#include "core/os/library.hpp"

namespace ballast::tools {

// Loads a library that a command requires. A missing library or symbol is thrown as an Error.
class SharedLibrary {
 public:
  // Loads the first of `names` that can be loaded. If none can, it throws with the reason why the first failed.
  explicit SharedLibrary(const std::vector<std::string>& names);
  explicit SharedLibrary(KnownLibrary library) : SharedLibrary(files_of(library)) {}

  // Throws if the library lacks the symbol.
  template <class Function>
  [[nodiscard]] Function* function(const std::string& symbol) const {
    return reinterpret_cast<Function*>(address(symbol));
  }

 private:
  [[nodiscard]] void* address(const std::string& symbol) const;

  DynamicLibrary handle_;
  std::string name_;
};

// Returns the folder that holds libballast's plugins.
std::filesystem::path plugin_folder();
// Returns the file of Ballast's replacement for the system's BLAS.
std::filesystem::path drop_in_blas();

}  // namespace ballast::tools
