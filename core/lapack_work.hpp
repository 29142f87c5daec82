// Counts the work of a LAPACK call, by the textbook's algorithms and to the leading order.
#pragma once

#include "ballast/lapack_call.hpp"

namespace ballast {

struct LapackWork {
  double flops = 0;  // These are real operations, most of them in matrix products.
  // A factorisation handles these columns one after another, and reads so many elements as it does.
  double columns = 0;
  double column_elements = 0;
  // A reduction to a band takes these steps one after another. Each reads the rest of the matrix, which adds up to so
  // many elements.
  double reduction_steps = 0;
  double reduction_elements = 0;
};

LapackWork work_of(const LapackCall& call);

}  // namespace ballast
