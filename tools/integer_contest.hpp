// Finds out where a device computes products in double precision faster by integer products.
#pragma once

#include "runtime/measure.hpp"

namespace ballast::tools {

struct IntegerContest {
  host::RunCall by_integers;
  host::RunCall rival;  // This uses the device's own doubles, or the CPU if it has none.
  double rival_rate;    // This only has to be roughly right, to keep the products short.
  std::function<double()> recomputed_share;
};

// Times both on square Gaussian matrices in host memory, from the largest order down to the first that the integer
// products do not clearly win. Throws if their results differ.
costs::IntegerGain find_integer_gain(const IntegerContest& contest);

}  // namespace ballast::tools
