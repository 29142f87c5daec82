#include "tools/run/libraries.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>
#include <sstream>
#include <vector>

#include "support/error.hpp"
#include "support/log.hpp"
#include "tools/run/child.hpp"
#include "tools/support/shared_library.hpp"

namespace ballast::tools {
namespace {

namespace fs = std::filesystem;

void put_first(const char* variable, const std::string& entry) {
  const char* rest = std::getenv(variable);
  // An empty entry would stand for the current folder.
  setenv(variable, (rest != nullptr && *rest != '\0' ? entry + ":" + rest : entry).c_str(), 1);
}

void search_first(const fs::path& library) {
  const std::string folder = library.parent_path();
  if (folder.find_first_of(":;") != std::string::npos) {
    throw Error(Status::failed, "the loader cannot search {}, as its path has a colon or semicolon", folder);
  }
  put_first("LD_LIBRARY_PATH", folder);
}

// LD_PRELOAD also splits at spaces; a bare name is then found through `search_first`.
void preload_first(const fs::path& library) {
  const bool whole = library.string().find(' ') == std::string::npos;
  if (!whole) search_first(library);
  put_first("LD_PRELOAD", whole ? library : library.filename());
}

// What the loader would give the program now, as ldd's lines. A script or a static program has none.
std::vector<std::string> linked_libraries(const std::string& program) {
  std::array<std::string, 5> texts{"sh", "-c", R"sh(exec ldd "$(command -v -- "$1")")sh", "sh", program};
  std::array<char*, texts.size()> words{};
  std::transform(texts.begin(), texts.end(), words.begin(), [](std::string& text) { return text.data(); });
  std::istringstream listing(Program(words).output());
  std::vector<std::string> lines;
  for (std::string line; std::getline(listing >> std::ws, line);) lines.push_back(line);
  return lines;
}

bool starts_with_any(const std::string& line, std::initializer_list<const char*> names) {
  return std::any_of(names.begin(), names.end(), [&](const char* name) { return line.starts_with(name); });
}

// Whether the program names a BLAS or LAPACK of its own that ours can stand in for. Preloading is not the rule, as it
// would also take the calls meant for a library with 64-bit integers.
bool needs_preload(const std::string& program, const std::vector<std::string>& linked,
                   const std::vector<fs::path>& ours, const Log& log) {
  bool replaceable = false;
  for (const std::string& line : linked) {
    if (starts_with_any(line, {"libmkl", "libblas64", "libopenblas64.", "libblis64", "libflexiblas64"})) {
      log.warn(
          "{} links {}, whose integers may be 64 bits wide, so its calls will not reach Ballast; if they are 32 "
          "bits wide, add --preload",
          program, line.substr(0, line.find(' ')));
      return false;
    }
    const bool named_as_ours = std::any_of(ours.begin(), ours.end(), [&](const fs::path& library) {
      return line.starts_with(library.filename().string()) && line.find(library) == std::string::npos;
    });
    replaceable |= named_as_ours || starts_with_any(line, {"libopenblas.so", "libblis.so", "libflexiblas.so"});
  }
  return replaceable;
}

fs::path shipped_library(const char* name) {
  fs::path file = plugin_folder() / name;
  if (!fs::exists(file)) throw Error(Status::failed, "{} is missing", file.string());
  return file;
}

}  // namespace

void arrange_libraries(const LibraryOptions& options, const std::string& program) {
  const Log log(LogLevel::warn, {});
  const fs::path blas = shipped_library("blas/libblas.so.3");
  const fs::path recursive = shipped_library("preload/libballast_lapack.so");
  const fs::path folder = options.lapack_folder.empty() ? BALLAST_REFERENCE_LAPACK_FOLDER : options.lapack_folder;
  const fs::path lapack = fs::absolute(folder) / "liblapack.so.3";

  // Ballast's liblapack.so.3 stands for the recursive routines followed by the reference ones.
  const bool fronted = options.lapack_folder.empty() && fs::exists(lapack);
  std::vector<fs::path> searched{blas};  // the last comes first
  if (fs::exists(lapack)) {
    searched.insert(searched.begin(), fronted ? shipped_library("lapack/liblapack.so.3") : lapack);
  } else {
    log.warn(
        "solves and factorisations may not reach Ballast: there is no {}, and an optimised LAPACK does them "
        "without libblas.so.3. Install reference LAPACK (liblapack3), or name its folder with --lapack. NumPy and "
        "SciPy from PyPI need neither",
        lapack.string());
  }
  std::for_each(searched.begin(), searched.end(), search_first);

  const std::vector<std::string> linked = linked_libraries(program);
  const auto is_lapack = [](const std::string& line) { return line.starts_with("liblapack.so.3"); };
  if (options.preload || needs_preload(program, linked, searched, log)) {
    if (fs::exists(lapack)) preload_first(lapack);
    preload_first(recursive);
    preload_first(blas);
  } else if (!fronted && std::any_of(linked.begin(), linked.end(), is_lapack)) {
    preload_first(recursive);
  }
  // Its names say how wide their integers are, so it is safe in any process.
  preload_first(shipped_library("preload/libballast_blas64.so"));
  // AddressSanitizer would refuse to start behind a preloaded library, though ours replace nothing that it does.
  put_first("ASAN_OPTIONS", "verify_asan_link_order=0");
}

}  // namespace ballast::tools
