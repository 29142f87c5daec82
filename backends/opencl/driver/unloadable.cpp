#include "backends/opencl/driver/unloadable.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <set>

#include "core/os/library.hpp"
#include "core/text.hpp"

namespace ballast::opencl {
namespace {

namespace fs = std::filesystem;

// Returns the libraries that the ICD files name. OCL_ICD_VENDORS may be their folder, or one of them.
std::set<std::string> named_libraries() {
  fs::path place = "/etc/OpenCL/vendors";
  for (const char* variable : {"OPENCL_VENDOR_PATH", "OCL_ICD_VENDORS"}) {
    if (const char* value = std::getenv(variable); value != nullptr && *value != '\0') place = value;
  }
  std::error_code ignored;
  std::set<fs::path> files(fs::directory_iterator(place, ignored), {});
  files.insert(place);
  std::set<std::string> libraries;
  for (const fs::path& file : files) {
    std::string line;
    if (file.extension() == ".icd" && fs::is_regular_file(file, ignored)) std::getline(std::ifstream(file), line);
    if (!trimmed(line).empty()) libraries.emplace(trimmed(line));
  }
  return libraries;
}

}  // namespace

std::string why_no_platform() {
  std::vector<std::string> causes;
  for (const std::string& library : named_libraries()) {
    causes.push_back(DynamicLibrary::load(library.c_str())
                         ? fmt::format("{} loads, but offers no platform", library)
                         : fmt::format("{} does not load: {}", library, DynamicLibrary::last_failure()));
  }
  if (causes.empty()) return "no OpenCL driver is installed";
  return fmt::format("no OpenCL driver works: {}", fmt::join(causes, "; "));
}

}  // namespace ballast::opencl
