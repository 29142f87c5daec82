// Compares the two sides of the equation that a product or solve must satisfy. docs/verify.md derives the bounds.
#pragma once

#include <optional>
#include <random>
#include <string>
#include <vector>

#include "backends/opencl/verify/sums.hpp"

namespace ballast::opencl {

struct Findings {
  Index right = 0;
  Index wrong = 0;
  Index undecided = 0;  // the operands are not finite, or could overflow
  std::string first_wrong;
};

// For one item of a call on device buffers. Its probes are every row times a vector of random signs, then some
// elements.
class Comparison {
 public:
  // Takes the side that the operands give, so it must come before the call runs.
  Comparison(const Call& call, Device& device, Sequence& sequence, std::mt19937_64& random);

  // Takes the side that the result gives.
  Findings judge();

 private:
  struct Estimate {
    Scalar value;
    double error = 0;  // how far rounding, ours and the call's, can move either part of the value
    double reach = 0;  // no number on the way to it is larger
  };
  using Side = std::vector<Estimate>;

  void add_matrix(Side& side, Scalar factor, const View& matrix, double rounding);
  void add_product(Side& side, Scalar factor, const View& left, const View& right, const std::vector<Sum>& projected);
  void add_product(Side& side, Scalar factor, const View& left, const View& right);
  void add_term(Estimate& estimate, Scalar factor, Scalar value, double error, double reach) const;
  [[nodiscard]] double spread(const Sum& row, double rounding) const;
  Side solved_side();
  [[nodiscard]] std::string name_probe(Index probe) const;

  // What the precision allows.
  struct Limits {
    explicit Limits(const Call& call);

    double call_rounding;  // relative to the magnitudes of an element's terms
    double own_rounding;
    double scaling;  // what alpha can do to a number, applied first or last
    double least;
    double most;
  };

  Call call_;
  Limits limits_;
  Sums sums_;
  Probe signs_;
  std::vector<Place> places_;
  Side expected_;
};

}  // namespace ballast::opencl
