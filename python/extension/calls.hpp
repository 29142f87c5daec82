// These functions make one call for every matrix of some stacks, which are broadcast to `shape`.
#pragma once

#include <array>
#include <optional>
#include <utility>

#include "ballast/ballast.hpp"
#include "stack.hpp"

namespace ballast::python {

// c = a b; c = a; c = 0; c = the Euclidean norm of the column a
enum class Step : std::uint8_t { multiply, copy, clear, norm };

// The operands of BLAS are a, b and c. Those of LAPACK are a, b, u, vt, tau and values.
using BlasOperands = std::array<std::optional<Stack>, 3>;
using LapackOperands = std::array<std::optional<Stack>, 6>;

// Runs the whole stack as one batch.
void run_blas(const Handle& handle, Step step, const Shape& shape, const BlasOperands& operands);

// Runs the routine out of place, and stops at the first matrix whose `info` is not 0. Returns the last `info` and rank.
std::pair<Index, Index> run_lapack(const Handle& handle, LapackRoutine routine, const Shape& shape,
                                   const LapackOperands& operands, double rcond);

}  // namespace ballast::python
