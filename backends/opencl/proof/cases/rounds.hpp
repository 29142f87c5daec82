// The self-check's data is chosen so that the right answer does not depend on the order of summation.
#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "backends/opencl/proof/cases/operands.hpp"

namespace ballast::opencl {

// A round is one run of a self-check case. It gives the values of the operands and scalars, and the tolerance.
struct Round {
  std::string_view name;
  Fill a{};
  Fill b{};
  Fill c{};
  Scalar alpha = 1;
  Scalar beta = 0;
  std::array<double, 4> rotation{};
  double tolerance = 0;        // This is in units in the last place. It is zero except for solves and norms.
  bool c_is_solution = false;  // If set, c is first multiplied by a, which makes a solve exact.
  // If set, a unit diagonal of a holds ordinary numbers and not NaN. A solve that meets a NaN starts again on its
  // careful path, which would hide a wrong read on the quick one.
  bool fills_unit_diagonal = false;
  bool has_many_terms = false;  // If set, each sum of a product has more than one term that is not zero.
};

// Returns the round with positive a and b, if it has many terms. The other rounds still test their signs.
Round with_positive_terms(Round round);

// Returns rounds of small integers, which reveal every lost, doubled or misplaced term.
std::vector<Round> integer_rounds(const Call& call);

// Returns rounds that reveal lost precision. One operand or scalar at a time has full mantissas, and is multiplied by
// signed permutations.
std::vector<Round> precision_rounds(const Call& call);

// Returns rounds for a product that rounds its inputs to fixed point. They reveal a missing guard, lost low bits, and
// mistakes at the ends of the exponent range.
std::vector<Round> fixed_point_rounds(const Call& call);

}  // namespace ballast::opencl
