#pragma once

#include <string>
#include <vector>

#include "tools/bench/problem.hpp"

namespace ballast::tools {

// Users' words for a set of problems: every routine in every precision, size and transpose.
struct ProblemWords {
  std::vector<std::string> routines;    // "dgemm", or "gemm" with precisions
  std::vector<std::string> sizes;       // "4096" or "8192x64x8192"; empty for a size that suits the level
  std::vector<std::string> transposes;  // "NT" or "all"; empty for none
  std::vector<Type> precisions;         // empty for s and d, or for c and z where a routine has only those
  bool upper = false;
  bool right = false;
  double beta = 0;
  Index batch_count = 1;
  bool listed = false;  // the batch has lists of offsets, and no strides
};

// Throws a UsageError for a word that it does not know. `default_order` is the order of a level-3 problem.
std::vector<Problem> expand(const ProblemWords& words, Index default_order = 1024);

}  // namespace ballast::tools
