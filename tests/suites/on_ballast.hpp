// Runs outside programs through `ballast run`, and holds them to the report.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "tests/support/process.hpp"

namespace ballast::test {

// Where Debian puts the reference libraries and their testers: "blas" or "lapack".
inline std::filesystem::path debian_folder(const char* name) {
  return std::filesystem::path(BALLAST_SYSTEM_LIBRARY_DIR) / name;
}

// Runs in strict mode in an empty folder, and gives all that the program printed and left in *.out files.
// Fails the test unless it exits with 0 and `backend` computed its calls, with no fallback.
std::string output_on(const std::string& backend, const std::vector<std::string>& command,
                      const std::string& input = "", const Variables& variables = {});

std::vector<std::string> lines_matching(const std::string& text, const std::string& pattern);

}  // namespace ballast::test
