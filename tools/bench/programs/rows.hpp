// Which programs the suite `programs` runs, and at what sizes.
#pragma once

#include <string>
#include <vector>

#include "ballast/call.hpp"

namespace ballast::tools {

// A file in scripts/, and the package that it is about.
struct Script {
  const char* file;
  const char* module;
  const char* package;  // as pip knows it
};

inline constexpr Script numpy_script{"linear_algebra.py", "numpy", "numpy"};
inline constexpr Script scikit_learn_script{"fits.py", "sklearn", "scikit-learn"};

// The largest order, at which a GPU must also speed matmul up.
inline constexpr Index largest_program_order = 8200;

struct ProgramRow {
  std::string name;
  const Script* script;
  Index order;

  // The calls that follow the first.
  [[nodiscard]] int warm_calls() const { return order <= 100 ? 20 : order <= 1000 ? 3 : 1; }
};

// No names stand for all programs, and no sizes for each program's own. Throws a UsageError for a bad one.
std::vector<ProgramRow> choose_programs(const std::vector<std::string>& names, const std::vector<std::string>& sizes);

}  // namespace ballast::tools
