// This takes the place of libraries.cpp on a system without preloading. A program is reached only if it asks the
// dynamic linker for the BLAS by its usual name.
#include <filesystem>

#include "core/error.hpp"
#include "core/log.hpp"
#include "core/os/process.hpp"
#include "tools/command.hpp"
#include "tools/run/libraries.hpp"
#include "tools/support/shared_library.hpp"

namespace ballast::tools {
namespace {

void look_first_beside(const std::filesystem::path& library) {
  std::string folders = library.parent_path().string();
  if (folders.find(this_system.list_separator) != std::string::npos)
    throw Error(Status::failed, "the loader cannot search {}, as its path has a '{}'", folders,
                this_system.list_separator);
  // An empty entry would stand for the current folder.
  if (const std::string rest = variable(this_system.search_variable).value_or(""); !rest.empty())
    folders += this_system.list_separator + rest;
  set_variable(this_system.search_variable, folders.c_str());
}

}  // namespace

void arrange_libraries(const LibraryOptions& options, const std::string& /*program*/) {
  if (options.preload)
    throw UsageError(
        fmt::format("--preload needs Linux: {} cannot put one library ahead of all others", this_system.name));
  if (!std::filesystem::exists(drop_in_blas())) throw Error(Status::failed, "{} is missing", drop_in_blas().string());
  if (!this_system.has_run_paths) look_first_beside(file_containing(ballast_plugin_entry()));
  if (!options.lapack_folder.empty()) {
    const std::filesystem::path lapack = std::filesystem::absolute(options.lapack_folder) / this_system.lapack_file;
    if (std::filesystem::exists(lapack)) {
      look_first_beside(lapack);
    } else {
      Log(LogLevel::warn, {}).warn("there is no {}; the program keeps its own LAPACK", lapack.string());
    }
  }
  look_first_beside(drop_in_blas());
}

}  // namespace ballast::tools
