#pragma once

#include "tools/bench/problem.hpp"

namespace ballast::tools {

// Returns calls of levels 2 and 3 with random shapes, flags, leading dimensions and precisions. They are the same in
// every run, and on every machine.
std::vector<Problem> random_problems();

}  // namespace ballast::tools
