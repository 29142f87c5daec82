#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace ballast::tools {

// A library loaded at run time. It is never unloaded: drivers and BLAS libraries leave threads behind.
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

  void* handle_ = nullptr;
  std::string name_;
};

// The folder beside libballast that holds its plugins.
std::filesystem::path plugin_folder();

}  // namespace ballast::tools
