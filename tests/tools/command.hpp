#pragma once

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/fault_layer/fault_layer.hpp"
#include "tests/support/files.hpp"
#include "tests/support/process.hpp"

namespace ballast::test {

using nlohmann::json;
using testing::HasSubstr;

inline Finished run_ballast(std::vector<std::string> arguments, const Variables& variables = {}) {
  arguments.insert(arguments.begin(), built("bin/ballast"));
  return run_program(arguments, variables);
}

// What the command prints with --json, which must be all of its standard output.
inline json ballast_json(std::vector<std::string> arguments, int status, const Variables& variables = {}) {
  arguments.emplace_back("--json");
  const Finished finished = run_ballast(arguments, variables);
  EXPECT_EQ(finished.status, status) << finished.err;
  return json::parse(finished.out);
}

// A tuning file with parameters for map s that no default has.
inline std::string odd_map_tuning(const TemporaryFolder& folder) {
  write_file(folder / "odd.json",
             R"({"format": 1, "entries": [{"family": "map", "precision": "s", "variant": "standard",
                                      "parameters": {"group_size": 1, "unroll": 1}}]})");
  return folder / "odd.json";
}

}  // namespace ballast::test
