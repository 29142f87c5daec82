// A probe sends one random vector through both sides of an equation, such as A = L U, and compares what comes out. That
// costs a few passes over the matrices. This class is the arithmetic for it.
#pragma once

#include <random>
#include <string_view>

#include "backends/lapack/scaling.hpp"
#include "core/error.hpp"

namespace ballast::lapack {

// A result differs from the right one by more than rounding explains.
class WrongResult : public Error {
 public:
  using Error::Error;
};

// A result, or a product with it, holds NaN or Inf, so the probe cannot tell whether it is right.
class Overflow : public Error {
 public:
  Overflow() : Error(Status::unsupported, "the result overflows") {}
};

// Throws WrongResult unless all values are finite. It is for what a solver computes from a matrix with a norm near 1.
void require_finite(std::span<const double> values);

// An element's rounding error is a small multiple of epsilon times its magnitude.
struct Traced {
  std::complex<Wide> value = 0;
  Wide magnitude = 0;
};
using Trace = std::vector<Traced>;

Wide norm_of_values(const Trace& x);
Wide norm_of_magnitudes(const Trace& x);
// Returns the elements in `range`, with zeros for any beyond the end.
Trace part_of(const Trace& x, Range range);
Trace gathered(const Trace& x, std::span<const Index> rows);
// Multiplies element i by factors[i].
Trace weighted(Trace x, std::span<const double> factors);

class Prober {
 public:
  // Each view is read by the primitives of its own memory. `order` is the largest extent in the call.
  Prober(Primitives& host, Primitives& device, Type type, Index order);

  [[nodiscard]] Primitives& owner_of(const View& view) const { return view.memory == Memory::host ? host_ : device_; }
  // Rounding errors may be this large, relative to magnitudes.
  [[nodiscard]] Wide tolerance() const { return tolerance_; }
  // Errors from underflow are within the tolerance of this magnitude.
  [[nodiscard]] Wide least_magnitude() const { return least_magnitude_; }

  // The vectors are the same in every run, so that results repeat.
  Trace random(Index length);

  [[nodiscard]] Trace times(const View& m, const Trace& x) const;
  // These multiply by the unit lower and the upper trapezoid of a general matrix.
  [[nodiscard]] Trace times_lower(const View& a, const Trace& x) const;
  [[nodiscard]] Trace times_upper(const View& a, const Trace& x) const;
  // These two give magnitudes whose norm alone has a meaning. `norm` is a bound on the 2-norm of m.
  [[nodiscard]] Trace times(const View& m, Wide norm, const Trace& x) const;
  [[nodiscard]] Trace times_q(const View& reflectors, std::span<const Scalar> tau, Applying applying,
                              const Trace& x) const;

  // These throw WrongResult, which quotes `equation`, or Overflow.
  void require_each_close(const Trace& x, const Trace& y, std::string_view equation) const;
  // The difference may exceed what the magnitudes allow by `slack`.
  void require_close(const Trace& x, const Trace& y, std::string_view equation, Wide slack = 0) const;
  void require_within(Wide difference, Wide magnitude, std::string_view equation) const;

 private:
  Primitives& host_;
  Primitives& device_;
  Type type_;
  Wide tolerance_;
  Wide least_magnitude_;
  std::minstd_rand generator_;
};

}  // namespace ballast::lapack
