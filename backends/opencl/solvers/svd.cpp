// gesdd: reduction to a bidiagonal matrix, and then the divide and conquer of Gu and Eisenstat, as in LAPACK's bdsdc.
#include <cmath>

#include "backends/lapack/algebra.hpp"
#include "backends/opencl/solvers/roots.hpp"

namespace ballast::opencl {
namespace {

// Row `middle` of a block couples the solved halves above and below it. The upper half has one more column than rows,
// and so may the block; the last column of such a half's v spans its null space.
struct Coupling {
  Index middle;
  double to_upper, to_lower;
};

// In the halves' bases the block is diagonal but for row `middle`. Returns that row.
lapack::Values coupling_row(DevicePrimitives& on, const View& v, const Coupling& coupling) {
  const Index split = coupling.middle + 1;
  lapack::Values row = read_rows_at_split(on, v, split);
  for (Index column = 0; column < v.cols; ++column)
    row[column] *= column < split ? coupling.to_upper : coupling.to_lower;
  return row;
}

void merge_singular_values(StageKernels& kernels, const View& u, const View& v, const Coupling& coupling,
                           std::span<double> values) {
  const Index middle = coupling.middle, n = u.cols;
  lapack::Values row = coupling_row(kernels.on, v, coupling);
  values[middle] = 0;
  // Two null vectors are rotated into one that takes part in the merge, and one that stays a null vector.
  const bool has_two = v.cols > n && row[n] != 0;
  if (has_two) {
    const double larger = std::max(std::abs(row[middle]), std::abs(row[n]));
    const double x = row[middle] / larger, y = row[n] / larger, length = std::hypot(x, y);
    rotate_columns(kernels, v,
                   lapack::Vector{static_cast<double>(middle), static_cast<double>(n), x / length, y / length});
    row[middle] = length * larger;
  }
  const double norm = std::max({std::abs(coupling.to_upper), std::abs(coupling.to_lower), std::ranges::max(values)});
  if (norm == 0) return;
  const double unit = std::ldexp(1.0, std::ilogb(norm) + 1);

  std::vector<Pole> poles;
  for (Index column = 0; column < n; ++column) {
    if (column != middle)
      poles.push_back(
          {values[column] / unit, row[column] / unit, column, column < middle ? Support::top : Support::bottom});
  }
  std::ranges::stable_sort(poles, {}, &Pole::value);

  // The pole at zero is never settled, so it needs a weight, and the next needs some distance from it.
  Merge merge(kernels, v.type, Merge::Kind::singular_values);
  const double tolerance = merge.tolerance();
  merge.keep({0, std::copysign(std::max(std::abs(row[middle]) / unit, tolerance), row[middle]), middle,
              has_two ? Support::both : Support::top});
  for (Pole& pole : poles) {
    if (std::abs(pole.weight) <= tolerance) {
      merge.settle(pole);
      continue;
    }
    if (merge.kept().size() > 1 && pole.value - merge.kept().back().value <= tolerance) merge.absorb_last(pole);
    pole.value = std::max(pole.value, tolerance / 2);
    merge.keep(pole);
  }
  const lapack::Values merged = merge.finish(std::array{Basis{u, middle + 1, true}, Basis{v, middle + 1}});
  std::ranges::transform(merged, values.begin(), [&](double value) { return value * unit; });
}

// A block of the band has these rows, and `extra`, 0 or 1, more columns.
struct BandBlock {
  Range rows;
  Index extra;

  [[nodiscard]] Range cols() const { return {rows.begin, rows.end + extra}; }
  [[nodiscard]] Index middle() const { return rows.begin + rows.size() / 2; }
};

// Divides a block into leaves, and lists each divided block after those within its halves.
struct Division {
  std::vector<BandBlock> leaves, divided;

  void divide(const BandBlock& block, Index undivided) {
    if (block.rows.size() <= undivided) return leaves.push_back(block);
    divide({{block.rows.begin, block.middle()}, 1}, undivided);
    divide({{block.middle() + 1, block.rows.end}, block.extra}, undivided);
    divided.push_back(block);
  }
};

// Leaves the singular values on the band's diagonal, in the order of their vectors.
void divide_bidiagonal(StageKernels& kernels, Band& band, const View& u, const View& v) {
  Division division;
  division.divide({{0, u.rows}, 0}, kernels.blocks.undivided);
  std::vector<LeafVectors> left, right;
  for (const BandBlock& block : division.leaves) {
    left.emplace_back(u.block(block.rows, block.rows));
    right.emplace_back(v.block(block.cols(), block.cols()));
  }
  solve_leaves(kernels.on, std::ssize(left), [&](Index number) {
    const auto [rows, extra] = division.leaves[number];
    Band leaf = part_of(band, rows, extra);
    reference::diagonalise_bidiagonal(leaf, left[number].square, right[number].square);
    std::ranges::copy(leaf.diagonal, band.diagonal.begin() + rows.begin);
  });
  write_leaves(kernels.on, left);
  write_leaves(kernels.on, right);
  for (const BandBlock& block : division.divided) {
    const Index middle = block.middle();
    merge_singular_values(kernels, u.block(block.rows, block.rows), v.block(block.cols(), block.cols()),
                          {middle - block.rows.begin, band.diagonal[middle], band.beside[middle]},
                          std::span(band.diagonal).subspan(block.rows.begin, block.rows.size()));
  }
}

// The singular values are the upper half of the eigenvalues of a tridiagonal matrix with a zero diagonal, which has the
// elements of the band beside it, in turn.
lapack::Values bisect_singular_values(StageKernels& kernels, Type real, const Band& band) {
  const Index n = std::ssize(band.diagonal);
  Band doubled{lapack::Values(2 * n), {}};
  for (Index i = 0; i < 2 * n - 1; ++i) doubled.beside.push_back((i % 2 == 0 ? band.diagonal : band.beside)[i / 2]);
  lapack::Values values = bisect(kernels, real, doubled, n);
  for (double& value : values) value = std::max(value, 0.0);
  std::ranges::reverse(values);
  return values;
}

}  // namespace

lapack::Values DevicePrimitives::decompose_square(const View& a, const View& u, const View& v) {
  StageKernels& own = kernels(Stage::svd, a.type);
  const Type real = real_type(a.type);
  if (u.empty()) return bisect_singular_values(own, real, reduce_and_probe(own, a).band);

  Reduced reduced = reduce_to_bidiagonal(own, a);
  const Index n = a.rows;
  lapack::Temporary left = allocate(real, n, n), right = allocate(real, n, n);
  lapack::set_identity(*this, left);
  lapack::set_zero(*this, right);
  divide_bidiagonal(own, reduced.band, left, right);
  const lapack::Indices order = sort_and_tell_order(reduced.band.diagonal, std::greater());
  gather_columns(*this, std::exchange(left, {}), order, u);
  gather_columns(*this, std::exchange(right, {}), order, v);
  reduced.left.apply(*this, u);
  reduced.right.apply(*this, v);
  return reduced.band.diagonal;
}

}  // namespace ballast::opencl
