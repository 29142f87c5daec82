#pragma once

#include <complex>
#include <vector>

#include "ballast/call.hpp"
#include "tools/trial/space.hpp"

namespace ballast::tools {

// Wider than any result that it judges.
using Exact = std::complex<long double>;

// Random numbers in (-1, 1) that repeat with a long prime period. A gigabyte is then filled by a few copies on the
// device, and any element is known without a copy on the host.
class Pattern {
 public:
  static constexpr Index period = 131071;

  // Each slot has other numbers.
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

// The matrix that a view stands for, where `view.data` points to a Pattern. A triangle gets `heavy_diagonal`.
Exact pattern_element(const View& view, Index i, Index j);

// Large enough to make a random triangle well conditioned.
double heavy_diagonal(const View& triangle);

}  // namespace ballast::tools
