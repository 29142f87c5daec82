#pragma once

#include <complex>
#include <vector>

#include "ballast/call.hpp"
#include "tools/trial/space.hpp"

namespace ballast::tools {

// Expected values use this type, which is more precise than any result that is checked against it.
using Exact = std::complex<long double>;

// A pattern is a sequence of random numbers in (-1, 1) that repeats with a long prime period. A few copies on the
// device can therefore fill a gigabyte, and any element is known without keeping the operand on the host.
class Pattern {
 public:
  static constexpr Index period = 131071;

  // Returns the pattern for a buffer slot (a, b or c). Each slot has different numbers.
  static const Pattern& of(Type type, std::size_t slot);

  [[nodiscard]] Exact at(Index position) const;
  void fill(Space& space, void* buffer, Index elements) const;

  Pattern(Type type, std::size_t slot);

 private:
  Type type_;
  std::vector<std::byte> bytes_;
};

Exact decode(Type type, const std::byte* element);
std::vector<std::byte> encode(Type type, Scalar value);

// Returns element (i, j) of the matrix that `view` describes, where `view.data` points to a Pattern. A non-unit
// triangular matrix has `heavy_diagonal` on its diagonal.
Exact pattern_element(const View& view, Index i, Index j);

// Returns a diagonal value that is large enough to make a random triangular matrix well conditioned.
double heavy_diagonal(const View& triangle);

}  // namespace ballast::tools
