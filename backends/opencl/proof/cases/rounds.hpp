// The data of the self-check: chosen so that the right answer does not depend on the order of the sums.
#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "backends/opencl/proof/cases/operands.hpp"

namespace ballast::opencl {

struct Round {
  std::string_view name;
  Fill a{};
  Fill b{};
  Fill c{};
  Scalar alpha = 1;
  Scalar beta = 0;
  std::array<double, 4> rotation{};
  double tolerance = 0;        // in units in the last place; only solves and norms have any
  bool c_is_solution = false;  // c is multiplied by a first, which makes a solve exact
};

// Small integers: they show every lost, doubled or misplaced term.
std::vector<Round> integer_rounds(const Call& call);

// Full mantissas in one operand or scalar at a time, against signed permutations: they show lost precision.
std::vector<Round> precision_rounds(const Call& call);

}  // namespace ballast::opencl
