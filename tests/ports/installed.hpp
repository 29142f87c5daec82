// Runs the installed copy of Ballast, whose path has spaces and letters beyond ASCII.
#pragma once

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "core/os/conventions.hpp"
#include "tests/support/files.hpp"
#include "tests/support/process.hpp"

namespace ballast::test {

namespace fs = std::filesystem;
using nlohmann::json;
using testing::HasSubstr;

// It is given as char8_t, so that it does not depend on the conversion under test.
inline const fs::path odd_name = u8"Zoë 李 🙂";

inline fs::path installed(std::string_view relative) { return fs::absolute(fs::path(INSTALLED_PREFIX) / relative); }

inline std::string test_program(const std::string& name) { return built("tests/bin/" + name).string(); }

inline std::string test_library(const std::string& name) {
  return built("tests/lib/lib" + name + this_system.library_suffix).string();
}

inline Finished run_ballast(std::vector<std::string> arguments, const Variables& variables = {}) {
  arguments.insert(arguments.begin(), installed("bin/ballast").string());
  return run_program(arguments, variables);
}

inline json ballast_json(std::vector<std::string> arguments, const Variables& variables = {}, int status = 0) {
  arguments.emplace_back("--json");
  const Finished finished = run_ballast(arguments, variables);
  EXPECT_EQ(finished.status, status) << finished.err << finished.out;
  return json::parse(finished.out);
}

// Gives each test an empty folder with an odd name.
class InOddFolder : public testing::Test {
 protected:
  InOddFolder() { fs::create_directory(folder); }

  TemporaryFolder parent;
  fs::path folder = parent.path() / odd_name;
};

}  // namespace ballast::test
