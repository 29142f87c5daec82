// Counts the work of a LAPACK call, by the textbook's algorithms and to the leading order.
#pragma once

#include "ballast/lapack_call.hpp"

namespace ballast {

struct LapackWork {
  double flops = 0;  // These are real operations, most of them in matrix products.
  // A factorisation takes its columns one after another, and so does other work that is hard to share out. Both counts
  // are weighted, so that a column or an element costs what one of LU does.
  double serial_columns = 0;
  double serial_elements = 0;
  // Each step of a reduction to a band reads the rest of the matrix, which adds up to so many elements.
  double reduction_steps = 0;
  double reduction_elements = 0;
};

LapackWork work_of(const LapackCall& call);

}  // namespace ballast
