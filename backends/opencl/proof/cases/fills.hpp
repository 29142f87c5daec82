// The kinds of matrix that the rounds of the self-check are made of.
#pragma once

#include "backends/opencl/proof/cases/operands.hpp"

namespace ballast::opencl {

// Never zero, so that every term counts.
Fill integers(unsigned seed, int largest = 3);

Fill signs(unsigned seed);

Fill full_mantissas(unsigned seed);

Scalar zeros(Index i, Index j);

Fill one_in_each_row(const View& view, Fill value);

Fill one_in_each_column(const View& view, Fill value);

// A band or triangle is sure to store only its diagonal.
Fill right_permutation(const View& view);

Fill scaled(Fill fill, double factor);

// A diagonal that outweighs the rest of its row, so that a solve does not magnify the errors of division.
Fill dominant(const View& view, Fill diagonal, Fill rest);

Fill with_peak(Fill fill, Range rows, Scalar peak);

}  // namespace ballast::opencl
