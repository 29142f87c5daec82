#pragma once

#include <string>
#include <vector>

#include "tools/bench/programs/rows.hpp"
#include "tools/bench/programs/script_runner.hpp"

namespace ballast::tools {

// Times programs alone and under `ballast run`, in turns.
struct ProgramComparison {
  const ScriptRunner& runner;
  std::string python;
  std::vector<std::string> ballast_run;  // the command and its options
  int fixed_rounds = 0;                  // zero for as many as each row needs

  // The row's JSON. It has no figures unless every process, on both sides, gave right results.
  [[nodiscard]] nlohmann::json measure(const ProgramRow& row) const;
};

}  // namespace ballast::tools
