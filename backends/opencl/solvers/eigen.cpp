// heevd: reduction to a tridiagonal matrix, and then Cuppen's divide and conquer, as in LAPACK's stedc.
#include <cmath>

#include "backends/lapack/algebra.hpp"
#include "backends/opencl/solvers/roots.hpp"

namespace ballast::opencl {
namespace {

// Merges the halves of D + coupling z z', where z is the last row of the first half's vectors and the first row of the
// second's. `values` has one for each column of `vectors`.
void merge_eigenvalues(StageKernels& kernels, const View& vectors, Index top_rows, double coupling,
                       std::span<double> values) {
  const lapack::Values z = read_rows_at_split(kernels.on, vectors, top_rows);
  double norm = std::abs(coupling);
  for (const double value : values) norm = std::max(norm, std::abs(value));
  const double unit = std::ldexp(1.0, std::ilogb(norm) + 1), root = std::sqrt(std::abs(coupling) / unit);

  std::vector<Pole> poles;
  for (Index column = 0; column < vectors.cols; ++column) {
    const bool is_top = column < top_rows;
    const double weight = (is_top ? root : std::copysign(root, coupling)) * z[column];
    poles.push_back({values[column] / unit, weight, column, is_top ? Support::top : Support::bottom});
  }
  std::ranges::stable_sort(poles, {}, &Pole::value);

  // z has a norm of the root of 2. A pole is settled if dropping its weight, or the element that a rotation with its
  // neighbour would leave, changes the matrix by rounding error only.
  Merge merge(kernels, vectors.type, Merge::Kind::eigenvalues);
  for (Pole& pole : poles) {
    if (std::abs(pole.weight) * root * std::sqrt(2.0) <= merge.tolerance()) {
      merge.settle(pole);
      continue;
    }
    if (!merge.kept().empty()) {
      const Pole& last = merge.kept().back();
      const double mixing =
          std::abs(last.weight * pole.weight) / (last.weight * last.weight + pole.weight * pole.weight);
      if ((pole.value - last.value) * mixing <= merge.tolerance()) merge.absorb_last(pole);
    }
    merge.keep(pole);
  }
  const lapack::Values merged = merge.finish(std::array{Basis{vectors, top_rows}});
  std::ranges::transform(merged, values.begin(), [&](double value) { return value * unit; });
}

// Tears the band into leaves, and lists each split after those within its halves.
struct Tearing {
  struct Split {
    Range rows;
    Index middle;
  };
  std::vector<Range> leaves;
  std::vector<Split> splits;

  void tear(Band& band, Range rows, Index undivided) {
    if (rows.size() <= undivided) return leaves.push_back(rows);
    const Index middle = rows.begin + rows.size() / 2;
    for (const Index row : {middle - 1, middle}) band.diagonal[row] -= std::abs(band.beside[middle - 1]);
    tear(band, {rows.begin, middle}, undivided);
    tear(band, {middle, rows.end}, undivided);
    if (band.beside[middle - 1] != 0) splits.push_back({rows, middle});
  }
};

// Leaves the eigenvalues on the band's diagonal, in the order of their vectors in `z`.
void divide_tridiagonal(StageKernels& kernels, Band& band, const View& z) {
  Tearing torn;
  torn.tear(band, {0, z.rows}, kernels.blocks.undivided);
  std::vector<LeafVectors> solved;
  solved.reserve(torn.leaves.size());
  for (const Range rows : torn.leaves) solved.emplace_back(z.block(rows, rows));
  solve_leaves(kernels.on, std::ssize(solved), [&](Index number) {
    Band leaf = part_of(band, torn.leaves[number]);
    reference::diagonalise_tridiagonal(leaf, solved[number].square);
    std::ranges::copy(leaf.diagonal, band.diagonal.begin() + torn.leaves[number].begin);
  });
  write_leaves(kernels.on, solved);
  for (const auto& [rows, middle] : torn.splits) {
    merge_eigenvalues(kernels, z.block(rows, rows), middle - rows.begin, band.beside[middle - 1],
                      std::span(band.diagonal).subspan(rows.begin, rows.size()));
  }
}

}  // namespace

lapack::Values DevicePrimitives::decompose_hermitian(const View& a, lapack::Wanted wanted) {
  StageKernels& own = kernels(Stage::eigen, a.type);
  if (wanted == lapack::Wanted::values)
    return bisect(own, real_type(a.type), reduce_and_probe(own, lapack::lower_hermitian(a)).band, 0);

  Reduced reduced = reduce_to_tridiagonal(own, a);
  const Index n = a.rows;
  lapack::Temporary z = allocate(real_type(a.type), n, n);
  lapack::set_zero(*this, z);
  divide_tridiagonal(own, reduced.band, z);
  lapack::Values& values = reduced.band.diagonal;
  const lapack::Temporary vectors = allocate(a.type, n, n);
  gather_columns(*this, z, sort_and_tell_order(values, std::less()), vectors);
  z = {};
  reduced.left.apply(*this, vectors);
  lapack::copy(*this, vectors, a);
  return values;
}

}  // namespace ballast::opencl
