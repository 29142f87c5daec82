// These functions generate the matrices for the rounds of the self-check.
#pragma once

#include "backends/opencl/proof/cases/operands.hpp"

namespace ballast::opencl {

// Generates small random integers. None is zero, so every term affects the result.
Fill integers(unsigned seed, int largest = 3);

Fill signs(unsigned seed);

Fill full_mantissas(unsigned seed);

Scalar zeros(Index i, Index j);

Fill one_in_each_row(const View& view, Fill value);

Fill one_in_each_column(const View& view, Fill value);

// Generates a signed permutation. For a band or triangle it is diagonal, since only the diagonal is sure to be stored.
Fill right_permutation(const View& view);

Fill scaled(Fill fill, double factor);

// Generates a diagonally dominant matrix, so that a solve does not magnify the errors of division.
Fill dominant(const View& view, Fill diagonal, Fill rest);

Fill with_peak(Fill fill, Range rows, Scalar peak);

}  // namespace ballast::opencl
