// A LAPACK call runs in three steps: `stage` copies its inputs, `solve` turns the copies into results, and `deliver`
// writes those to the caller. Until the last step, the call can be started again elsewhere.
#pragma once

#include "backends/lapack/primitives.hpp"
#include "ballast/lapack_call.hpp"

namespace ballast::lapack {

// Holds copies of a call's operands, first as inputs and then as results. An operand that is not needed is left unset.
struct Work {
  Temporary a, b, u, vt;
  Indices pivots;  // These count from 0.
  Vector tau;
  Values values;  // syevr has every eigenvalue here, and every eigenvector in u.
  Index info = 0;
  Index rank = 0;

  // The rest is evidence for the probes. The system behind a condition estimate has this right side and solution.
  Vector right_side, solution;
  // Values alone prove little, so those calls keep their first step. This is the standard problem that sygv reduces to,
  // or for an SVD the QR factors of its tall form times 2 to the power of `exponent`.
  Temporary reduced;
  int exponent = 0;
};

// Throws an Error, `invalid`, if a pivot that the call reads is out of range.
Work stage(Primitives& on, const LapackCall& call);
void solve(Primitives& on, const LapackCall& call, Work& work);
// Writes the outputs that are in this kind of memory. `info` and `count` belong to the host's.
void deliver(Primitives& on, const LapackCall& call, const Work& work, Memory memory);

// Returns the rows of b that a call reads. A least squares solution may have more.
View input_rows(const LapackCall& call, const View& b);
// A Cholesky factorisation that fails defines only the leading block of `matrix`, the destination of a or b, up to the
// minor that is not positive.
Index defined_order(const LapackCall& call, const Work& work, const View& matrix);
// Returns whether the staged inputs are free of NaN and Inf.
bool is_finite(Primitives& on, const LapackCall& call, const Work& work);

}  // namespace ballast::lapack
