// Lists the programs that the suite `programs` runs, and their sizes.
#pragma once

#include <string>
#include <vector>

#include "ballast/call.hpp"

namespace ballast::tools {

// Names a file in scripts/ and the Python package that it times.
struct Script {
  const char* file;
  const char* module;
  const char* package;  // This is the name for pip.
};

inline constexpr Script numpy_script{"linear_algebra.py", "numpy", "numpy"};
inline constexpr Script scikit_learn_script{"fits.py", "sklearn", "scikit-learn"};

// At this matrix order, the largest, matmul must also meet a speed-up target if there is a GPU.
inline constexpr Index largest_program_order = 8200;

struct ProgramRow {
  std::string name;
  const Script* script;
  Index order;

  // Returns how many calls are timed after the first.
  [[nodiscard]] int warm_calls() const { return order <= 100 ? 20 : order <= 1000 ? 3 : 1; }
};

// Empty `names` select all programs, and empty `sizes` select each program's defaults. Throws a UsageError for a bad
// name or size.
std::vector<ProgramRow> choose_programs(const std::vector<std::string>& names, const std::vector<std::string>& sizes);

}  // namespace ballast::tools
