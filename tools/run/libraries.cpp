#include "tools/run/libraries.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "core/error.hpp"
#include "core/log.hpp"
#include "core/os/child.hpp"
#include "core/supervision.hpp"
#include "tools/support/shared_library.hpp"

namespace ballast::tools {
namespace {

namespace fs = std::filesystem;

void put_first(const char* variable, const std::string& entry) {
  const char* rest = std::getenv(variable);
  // An empty entry would stand for the current folder.
  set_variable(variable, (rest != nullptr && *rest != '\0' ? entry + ":" + rest : entry).c_str());
}

void search_first(const fs::path& library) {
  const std::string folder = library.parent_path();
  if (folder.find_first_of(":;") != std::string::npos) {
    throw Error(Status::failed, "the loader cannot search {}, as its path has a colon or semicolon", folder);
  }
  put_first("LD_LIBRARY_PATH", folder);
}

// LD_PRELOAD is also split at spaces, so a path with a space is given as a bare name and found through `search_first`.
void preload_first(const fs::path& library) {
  const bool whole = library.string().find(' ') == std::string::npos;
  if (!whole) search_first(library);
  put_first("LD_PRELOAD", whole ? library : library.filename());
}

fs::path file_of(const std::string& program) {
  if (program.find('/') != std::string::npos) return program;
  const char* const path = std::getenv("PATH");
  std::istringstream folders(path != nullptr ? path : "");
  for (std::string folder; std::getline(folders, folder, ':');) {
    if (fs::path file = fs::path(folder) / program; is_allowed(Use::execute, file)) return file;
  }
  return {};
}

// Returns what ldd says of a program, or nothing if the program was not linked to `library`.
std::string listing_if_linked(const std::string& program, std::string_view library) {
  // Running ldd takes milliseconds, so it is run only if that name occurs in the first MiB of the program's file.
  const fs::path file = file_of(program);
  std::string start(std::size_t{1} << 20, '\0');
  std::error_code ignored;
  if (!fs::is_regular_file(file, ignored)) return "";
  std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
  if (start.find(library) == std::string::npos) return "";

  const File output = File::in_memory();
  guarded([&] { Child(Command{{"ldd", "-r", "--", fs::absolute(file)}, nullptr, &output, &output}).wait(); });
  return output.read().value_or("");
}

// A program that was linked to Ballast's libblas.so.3 may not find it, or find another that lacks some of its routines.
bool cannot_start_without_our_blas(const std::string& program) {
  const std::string listing = listing_if_linked(program, "libblas.so.3");
  // The last pattern matches the trailing underscore of an undefined Fortran symbol.
  constexpr std::array signs{"libblas.so.3 => not found", "undefined symbol: cblas_", "_\t("};
  return std::ranges::any_of(signs, [&](const char* sign) { return listing.find(sign) != std::string::npos; });
}

// The search path does not reach a program that has a path of its own, or that takes LAPACK from its BLAS library.
bool passes_by(const std::string& program, const fs::path& lapack) {
  const std::string listing = listing_if_linked(program, "liblapack.so.3");
  if (listing.find("liblapack.so.3 => ") != std::string::npos && listing.find(lapack.string()) == std::string::npos)
    return true;
  // The libraries with 64-bit integers have other names.
  return std::ranges::any_of(std::array{"libopenblas.so", "libflexiblas.so"}, [&](const char* library) {
    return listing_if_linked(program, library).find(library) != std::string::npos;
  });
}

fs::path shipped_library(const char* name) {
  fs::path file = plugin_folder() / name;
  if (!fs::exists(file)) throw Error(Status::failed, "{} is missing", file.string());
  return file;
}

// The search path serves whatever loads CLBlast later, such as a Python module. A program that is linked to it may
// have a search path of its own, or need the real library's tuners, so it gets both preloaded.
void stand_in_for_clblast(const std::string& program) {
  const fs::path ours = shipped_library("clblast/libclblast.so.1");
  const std::string listing = listing_if_linked(program, "libclblast.so.1");
  constexpr std::string_view arrow = "libclblast.so.1 => ";
  const std::size_t found = listing.find(arrow);
  if (found != std::string::npos) {
    const std::size_t start = found + arrow.size();
    const std::string real = listing.substr(start, listing.find(' ', start) - start);
    if (std::error_code ignored; fs::is_regular_file(real, ignored)) put_first("LD_PRELOAD", real);
    preload_first(ours);
  }
  search_first(ours);
}

}  // namespace

void arrange_libraries(const LibraryOptions& options, const std::string& program) {
  if (!options.lapack_folder.empty()) {
    const fs::path lapack = fs::absolute(options.lapack_folder) / "liblapack.so.3";
    if (fs::exists(lapack)) {
      search_first(lapack);
      if (options.preload || passes_by(program, lapack)) preload_first(lapack);
    } else {
      Log(LogLevel::warn, {}).warn("there is no {}; the program keeps its own LAPACK", lapack.string());
    }
  }
  const fs::path blas = shipped_library("blas/libblas.so.3");
  if (options.preload) {
    preload_first(blas);
  } else if (cannot_start_without_our_blas(program)) {
    search_first(blas);
  }
  stand_in_for_clblast(program);
  // This library is safe to preload in any process, because the names that it exports encode their integer width.
  preload_first(shipped_library("preload/libballast_blas64.so"));
  set_variable(run_variable, "1");
  // AddressSanitizer would refuse to start after a preloaded library, though ours replace none of its functions.
  put_first("ASAN_OPTIONS", "verify_asan_link_order=0");
}

}  // namespace ballast::tools
