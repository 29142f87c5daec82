// These functions measure a matrix, and bring it into the range in which a solver neither overflows nor underflows.
#pragma once

#include <cmath>
#include <limits>

#include "backends/lapack/primitives.hpp"

namespace ballast::lapack {

// This type holds the product of a few doubles without overflow.
using Wide = long double;
// On Apple's processors, long double is only a double.
inline constexpr bool squares_fit_wide =
    std::numeric_limits<Wide>::max_exponent >= 4 * std::numeric_limits<double>::max_exponent;

// Accumulates the root of a sum of squares, none of which overflows or vanishes.
class Norm {
 public:
  void add(Wide real, Wide imaginary = 0) {
    total_ = squares_fit_wide ? total_ + (real * real + imaginary * imaginary)
                              : std::hypot(total_, std::hypot(real, imaginary));
  }
  [[nodiscard]] Wide value() const { return squares_fit_wide ? std::sqrt(total_) : total_; }

 private:
  Wide total_ = 0;
};

struct Limits {
  double epsilon;
  double least_normal;
  int max_exponent;
};
Limits limits_of(Type type);

// Returns the largest sum of magnitudes along a row. It is finite if and only if every element is.
Wide infinity_norm(Primitives& on, const View& a);
Wide frobenius_norm(Primitives& on, const View& a);

// Multiplies a matrix by a power of two, which is exact, and remembers how to undo that.
class Scaling {
 public:
  // Brings the norm near 1.
  static Scaling to_unit(Primitives& on, const View& a);
  // Moves only an extreme norm, and no further than needed, so that the small columns of a graded matrix survive.
  // The elements may then still grow by 2 to the power of `growth`.
  static Scaling into_range(Primitives& on, const View& a, int growth = 0);

  // Nothing is scaled if the matrix holds NaN or Inf.
  [[nodiscard]] bool is_finite() const { return is_finite_; }
  [[nodiscard]] int exponent() const { return exponent_; }
  void undo(Primitives& on, const View& a) const;
  void undo(Values& values) const;

 private:
  Scaling(Primitives& on, const View& a, int least_exponent, int most_exponent);

  bool is_finite_ = true;
  int exponent_ = 0;
};

// Multiplies by 2 to the power of `exponent`, which itself need not be representable.
void shift_exponents(Primitives& on, const View& a, int exponent);

}  // namespace ballast::lapack
