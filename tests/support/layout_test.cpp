// Checks the rules of docs/architecture.md on which folders may include which.
#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <sstream>

#include "tests/support/files.hpp"

namespace ballast::test {
namespace {

namespace fs = std::filesystem;

// A folder may include itself and those before it.
constexpr auto layers = std::to_array<std::string_view>(
    {"plugin_api/", "core/", "kernels/", "tuning_db/", "backends/lapack/", "backends/reference/", "backends/system/",
     "backends/opencl/model/", "backends/opencl/families/", "backends/opencl/driver/", "backends/opencl/proof/",
     "backends/opencl/stream/", "backends/opencl/staging/", "backends/opencl/solvers/", "backends/opencl/entry/",
     "runtime/", "dropin/", "tools/"});

std::size_t layer_of(const std::string& path) {
  if (path.starts_with("ballast/")) return 0;
  return std::ranges::find_if(layers, [&](std::string_view folder) { return path.starts_with(folder); }) -
         layers.begin();
}

bool is_systems_header(const std::string& name) {
  const bool is_portable = name.starts_with("CL/") || name.starts_with("fmt/") || name == "stdint.h";
  return (name.ends_with(".h") && !is_portable) || name == "csignal";
}

// Returns a line for each include of `file` that breaks a rule.
std::vector<std::string> offences_in(const std::string& file, const std::string& text) {
  std::vector<std::string> offences;
  if (layer_of(file) == layers.size()) offences.push_back(file + " is in no layer");
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with("#include ")) continue;
    const std::size_t start = line.find_first_of("\"<") + 1;
    const std::string name = line.substr(start, line.find_first_of("\">", start) - start);
    const bool is_ours = line[start - 1] == '"';
    if (is_ours ? layer_of(name) > layer_of(file) : is_systems_header(name) && !file.starts_with("core/os/"))
      offences.push_back(std::string(file).append(" includes ").append(name));
  }
  return offences;
}

TEST(Layout, NoFolderIncludesALaterOneAndOnlyCoreOsCallsTheSystem) {
  int files = 0;
  for (const char* top : {"plugin_api", "core", "tuning_db", "backends", "runtime", "dropin", "tools"}) {
    for (const fs::path& file : fs::recursive_directory_iterator(fs::path(BALLAST_SOURCE_DIR) / top)) {
      if (file.extension() != ".cpp" && file.extension() != ".hpp" && file.extension() != ".h") continue;
      EXPECT_THAT(offences_in(file.lexically_relative(BALLAST_SOURCE_DIR).generic_string(), read_file(file)),
                  testing::IsEmpty());
      ++files;
    }
  }
  EXPECT_GT(files, 200);
}

TEST(Layout, EachKindOfOffenceIsSeen) {
  for (const char* include : {"\"runtime/plugin.hpp\"", "\"backends/opencl/staging/staged_call.hpp\"", "<unistd.h>",
                              "\"../entry/engine.hpp\"", "\"tests/support/files.hpp\""}) {
    EXPECT_THAT(offences_in("backends/opencl/stream/new.cpp", std::string("#include ") + include), testing::SizeIs(1));
  }
  EXPECT_THAT(offences_in("backends/opencl/new.cpp", ""), testing::SizeIs(1));
}

}  // namespace
}  // namespace ballast::test
