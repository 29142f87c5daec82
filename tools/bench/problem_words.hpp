#pragma once

#include <string>
#include <vector>

#include "tools/bench/problem.hpp"

namespace ballast::tools {

// Describes a set of problems as the command line does. The set has every combination of routine, precision, size and
// transpose.
struct ProblemWords {
  // Each is a full name such as "dgemm", or one such as "gemm" that `precisions` completes.
  std::vector<std::string> routines;
  std::vector<std::string> sizes;       // Each is like "4096" or "8192x64x8192". The default depends on the BLAS level.
  std::vector<std::string> transposes;  // Each is like "NT", or is "all". By default nothing is transposed.
  std::vector<Type> precisions;         // The default is s and d, or c and z for a routine that is only complex.
  bool upper = false;
  bool right = false;
  double beta = 0;
  Index batch_count = 1;
  bool listed = false;  // The batch is given by lists of offsets instead of strides.
};

// Lists the problems, or throws a UsageError for an unknown word. `default_order` is the default level-3 matrix order.
std::vector<Problem> expand(const ProblemWords& words, Index default_order = 1024);

}  // namespace ballast::tools
