// Compares the two sides of the equation that a product or solve must satisfy.
//
//   operation      before the call               after it
//   mul            alpha A B + beta C            C
//   mul2           the same, with both products  C
//   trmul          alpha A C                     C
//   trsolve        alpha C                       A C
//
// A B x is computed as A (B x), for signs x that are new in each call. For a triangular output, running sums of B x
// give each row the part of x that it reaches.
//
// Let u be the unit roundoff, and g = (1 + u)^(p + 32) - 1 for an element that sums p real products. In any order of
// summation, a correct element is within g (|alpha| |A| |B| + |beta| |C|) of the exact one, and the residual of a
// substitution has the same bound. A sampled element is held to that.
//
// A row's errors are independent of x, so by Hoeffding's inequality their signed sum passes ten times their Euclidean
// norm less than once in 10^21 rows. A row is held to that or to the plain sum of its elements' bounds, whichever is
// less, plus our own rounding. For elements of one magnitude, that is about 10 sqrt(n) k^2 u times a typical product.
//
// A half type adds the rounding of its output. Every magnitude is raised by a multiple of the smallest normal number,
// which covers underflow and devices that flush subnormals to zero.
#pragma once

#include <functional>
#include <optional>
#include <random>
#include <string>
#include <vector>

#include "backends/opencl/proof/verify/sums.hpp"

namespace ballast::opencl {

struct Findings {
  Index right = 0;
  Index wrong = 0;
  Index undecided = 0;  // These probes have operands that are not finite, or could overflow.
  std::string first_wrong;
};

// Verifies one batch item of a call on device buffers. The values that it compares are called probes: first each row
// times a vector of random signs, then some sampled elements.
class Comparison {
 public:
  // Enqueues the side that is computed from the operands, so it must come before the call's kernels.
  Comparison(const Call& call, Device& device, Sequence& sequence, std::mt19937_64& random,
             std::pmr::memory_resource& staging = *std::pmr::new_delete_resource());
  Comparison(const Comparison&) = delete;
  Comparison& operator=(const Comparison&) = delete;

  // Frees the probes' device memory until `follow`, as a large batch would otherwise hold too much.
  void release_probes() { on_device_.reset(); }

  // Enqueues the side that is computed from the result, so it must come after the call's kernels. While they run, it
  // adds up the first side on the host.
  void follow();
  // Waits for the second side and compares the two.
  Findings judge();

 private:
  struct Estimate {
    Scalar value;
    double error = 0;  // Rounding, ours and the call's, moves either part of the value by at most this.
    double reach = 0;  // No intermediate result is larger than this.
  };
  // Each term is a function that waits for its sums and adds them to the estimates.
  struct Side {
    std::vector<std::function<void()>> terms;
    std::vector<Estimate> estimates;
  };

  struct Probes {
    Probe signs;
    Places places;
  };

  // Returns the probes, and uploads them first if they are not on the device.
  const Probes& probes();
  void add_matrix(Side& side, Scalar factor, const View& matrix, double rounding);
  // Adds the term factor * left * right to `side`, and returns the projection of `right`.
  Fetch add_product(Side& side, Scalar factor, const View& left, const View& right);
  void add_term(Estimate& estimate, Scalar factor, Scalar value, double error, double reach) const;
  void allow_for_overflow(const std::vector<Sum>& solution);
  [[nodiscard]] std::string name_probe(Index probe) const;

  // Holds the rounding errors and the range of the call's precision.
  struct Limits {
    explicit Limits(const Call& call);

    double call_rounding;  // This is relative to the magnitudes of an element's terms.
    double own_rounding;
    double scaling;  // This bounds how much alpha can scale a number, whether it is applied first or last.
    double least;
    double most;
    double least_magnitude = 0;  // The sums add this to each magnitude, so that underflow looks like rounding.
    // These describe the effect of storing a result in a half type.
    double output_rounding;
    double output_underflow;
    double output_overflow;
  };

  Call call_;
  Limits limits_;
  Sequence& sequence_;
  Sums sums_;
  std::vector<std::uint64_t> sign_bits_;
  std::vector<Place> places_;
  std::optional<Probes> on_device_;
  Side expected_;
  Side found_;
};

}  // namespace ballast::opencl
