#include "tools/support/shared_library.hpp"

#include "core/error.hpp"
#include "core/shipped_files.hpp"

namespace ballast::tools {

SharedLibrary::SharedLibrary(const std::vector<std::string>& names) {
  std::string reason;
  for (const std::string& name : names) {
    name_ = name;
    handle_ = DynamicLibrary::load(name.c_str());
    if (handle_) return;
    if (reason.empty()) reason = DynamicLibrary::last_failure();
  }
  throw Error(Status::unsupported, "{}", reason);
}

void* SharedLibrary::address(const std::string& symbol) const {
  void* found = handle_.symbol(symbol);
  if (found == nullptr) throw Error(Status::unsupported, "{} has no {}", name_, symbol);
  return found;
}

std::filesystem::path plugin_folder() { return plugin_folder_of(file_containing(ballast_plugin_entry())); }

std::filesystem::path drop_in_blas() { return plugin_folder() / "blas" / this_system.blas_file; }

}  // namespace ballast::tools
