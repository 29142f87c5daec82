#include "tools/support/shared_library.hpp"

#include <dlfcn.h>

#include "core/error.hpp"

namespace ballast::tools {

SharedLibrary::SharedLibrary(const std::vector<std::string>& names) {
  std::string reason;
  for (const std::string& name : names) {
    name_ = name;
    handle_ = dlopen(name.c_str(), RTLD_NOW | RTLD_LOCAL);
    if (handle_ != nullptr) return;
    if (reason.empty()) reason = dlerror();
  }
  throw Error(Status::unsupported, "{}", reason);
}

void* SharedLibrary::address(const std::string& symbol) const {
  void* found = dlsym(handle_, symbol.c_str());
  if (found == nullptr) throw Error(Status::unsupported, "{} has no {}", name_, symbol);
  return found;
}

std::filesystem::path plugin_folder() {
  Dl_info library{};
  dladdr(ballast_plugin_entry(), &library);
  return std::filesystem::canonical(library.dli_fname).parent_path() / "ballast";
}

}  // namespace ballast::tools
