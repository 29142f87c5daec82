#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/os/library.hpp"

namespace ballast::tools {

// A library that a command cannot do without: what is missing is an Error.
class SharedLibrary {
 public:
  // Loads the first of `names` that will load, or throws with the reason for the first.
  explicit SharedLibrary(const std::vector<std::string>& names);

  // Throws if the library lacks it.
  template <class Function>
  [[nodiscard]] Function* function(const std::string& symbol) const {
    return reinterpret_cast<Function*>(address(symbol));
  }

 private:
  [[nodiscard]] void* address(const std::string& symbol) const;

  DynamicLibrary handle_;
  std::string name_;
};

// The folder beside libballast that holds its plugins.
std::filesystem::path plugin_folder();

}  // namespace ballast::tools
