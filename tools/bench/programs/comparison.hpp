#pragma once

#include <string>
#include <vector>

#include "tools/bench/programs/rows.hpp"
#include "tools/bench/programs/script_runner.hpp"

namespace ballast::tools {

// Times programs alternately without Ballast ("alone") and under `ballast run`.
struct ProgramComparison {
  const ScriptRunner& runner;
  std::string python;
  std::vector<std::string> ballast_run;  // This is the command with its options.
  int fixed_rounds = 0;                  // Zero runs as many rounds as each row needs.

  // Returns the row as JSON. It has times only if every process, with and without Ballast, gave correct results.
  [[nodiscard]] nlohmann::json measure(const ProgramRow& row) const;
};

}  // namespace ballast::tools
