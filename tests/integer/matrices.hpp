// Products in host memory, and their errors against the exact ones.
#pragma once

#include <functional>
#include <random>
#include <vector>

#include "ballast/call.hpp"

namespace ballast::test {

// Returns element (i, j). A complex matrix calls it twice, for the two parts.
using Draw = std::function<double(Index i, Index j)>;

Draw gaussian(unsigned seed);

// C = A B, in d or z, with all three stored by columns.
class HostProduct {
 public:
  HostProduct(Type type, Index m, Index n, Index k, const Draw& draw_a, const Draw& draw_b);
  HostProduct(const HostProduct&) = delete;
  HostProduct& operator=(const HostProduct&) = delete;

  // Returns the largest error of an element that C stores, in units of u (|A| |B|). It is infinite for a NaN.
  [[nodiscard]] double largest_error() const;

  std::vector<double> a, b, c;
  Call call;
};

}  // namespace ballast::test
