// The eigensolver and the SVD share these steps: bisection for values alone, and the merge of divide and conquer.
#pragma once

#include <numeric>

#include "backends/opencl/solvers/reduction.hpp"

namespace ballast::opencl {

// Returns the eigenvalues of a tridiagonal matrix from number `first` on, in ascending order.
lapack::Values bisect(StageKernels& kernels, Type real, const Band& band, Index first);

// Calls `solve` with each number below `count`, on the host's threads.
void solve_leaves(DevicePrimitives& on, Index count, const std::function<void(Index)>& solve);
// Returns the last row of the first half's vectors, followed by the first row of the second half's.
lapack::Values read_rows_at_split(DevicePrimitives& on, const View& vectors, Index split);

// Returns the part of a band with these rows, and with `extra` more elements beside the diagonal.
Band part_of(const Band& band, Range rows, Index extra = 0);

// Holds the vectors of a leaf, and the block of a basis that they belong in.
struct LeafVectors {
  explicit LeafVectors(const View& block) : place(block), square(block.rows) {}

  View place;
  reference::Square square;
};
void write_leaves(DevicePrimitives& on, std::span<const LeafVectors> leaves);

// Sets column j of `to`, which may be complex, to column order[j] of the real `basis`.
void gather_columns(DevicePrimitives& on, const View& basis, std::span<const Index> order, const View& to);

// Sorts the values, and returns where each was before.
template <class Before>
lapack::Indices sort_and_tell_order(lapack::Values& values, const Before& before) {
  lapack::Indices order(values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, before, [&](Index place) { return values[place]; });
  std::ranges::stable_sort(values, before);
  return order;
}

// Says in which half of its rows a column of a basis may be other than zero.
enum class Support { top, both, bottom };

// Describes one column of the two halves' solutions, and its element of the vector that couples them.
struct Pole {
  double value;
  double weight;
  Index column;
  Support support;
};

// Holds the vectors of two solved halves side by side. The first `top_rows` rows are those of the first half.
struct Basis {
  View vectors;
  Index top_rows;
  bool is_left = false;  // This is set for left singular vectors.
};

// Merges two solved halves. The host decides which poles are settled, that is, already solve the merged problem; the
// device solves for the rest. Values and weights are in units that make the merged problem's norm about 1.
class Merge {
 public:
  enum class Kind { eigenvalues, singular_values };

  Merge(StageKernels& kernels, Type real, Kind kind);

  // Anything smaller is rounding error.
  [[nodiscard]] double tolerance() const { return tolerance_; }

  // Poles must be kept in ascending order.
  void keep(const Pole& pole) { kept_.push_back(pole); }
  void settle(const Pole& pole) { settled_.push_back(pole); }
  // Rotates the columns of `next` and of the last kept pole, so that `next` has all their weight. The other is settled.
  void absorb_last(Pole& next);
  [[nodiscard]] std::span<Pole> kept() { return kept_; }

  // Replaces the first columns of each basis by the merged vectors, and returns the value of each.
  lapack::Values finish(std::span<const Basis> bases);

 private:
  lapack::Temporary solve_secular_equation();
  void update(const Basis& basis, const View& table, std::span<const Index> by_support);

  StageKernels& kernels_;
  DevicePrimitives& on_;
  Type real_;
  bool squares_;
  double tolerance_;
  std::vector<Pole> kept_, settled_;
  lapack::Vector rotations_;
};

// Rotates columns of a real matrix. Each rotation is four numbers, x, y, c and s: columns x and y become c x + s y and
// c y - s x.
void rotate_columns(StageKernels& kernels, const View& basis, std::span<const Scalar> rotations);

}  // namespace ballast::opencl
