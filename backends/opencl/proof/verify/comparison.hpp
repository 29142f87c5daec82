// Compares the two sides of the equation that a product or solve must satisfy. docs/verify.md derives the bounds.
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
  Index undecided = 0;  // the operands are not finite, or could overflow
  std::string first_wrong;
};

// For one item of a call on device buffers. Its probes are every row times a vector of random signs, then some
// elements.
class Comparison {
 public:
  // Enqueues the side that the operands give, so it comes before the call's kernels.
  Comparison(const Call& call, Device& device, Sequence& sequence, std::mt19937_64& random,
             std::pmr::memory_resource& staging = *std::pmr::new_delete_resource());
  Comparison(const Comparison&) = delete;
  Comparison& operator=(const Comparison&) = delete;

  // Frees their device memory until `follow`, as a large batch would hold too much.
  void release_probes() { on_device_.reset(); }

  // Enqueues the side that the result gives, so it comes after them. While they run, it works out the first side.
  void follow();
  // Waits for the second side.
  Findings judge();

 private:
  struct Estimate {
    Scalar value;
    double error = 0;  // how far rounding, ours and the call's, can move either part of the value
    double reach = 0;  // no number on the way to it is larger
  };
  // The terms add themselves to the estimates when their sums are back.
  struct Side {
    std::vector<std::function<void()>> terms;
    std::vector<Estimate> estimates;
  };

  struct Probes {
    Probe signs;
    Places places;
  };

  // Uploads them, unless they are there.
  const Probes& probes();
  void add_matrix(Side& side, Scalar factor, const View& matrix, double rounding);
  // Gives the projection of `right`.
  Fetch add_product(Side& side, Scalar factor, const View& left, const View& right);
  void add_term(Estimate& estimate, Scalar factor, Scalar value, double error, double reach) const;
  void allow_for_overflow(const std::vector<Sum>& solution);
  [[nodiscard]] std::string name_probe(Index probe) const;

  // What the precision allows.
  struct Limits {
    explicit Limits(const Call& call);

    double call_rounding;  // relative to the magnitudes of an element's terms
    double own_rounding;
    double scaling;  // what alpha can do to a number, applied first or last
    double least;
    double most;
    // What storing a result in a half type does to it.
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
