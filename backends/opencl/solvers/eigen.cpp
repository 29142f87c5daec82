// heevd: reduction to a tridiagonal matrix, and then Cuppen's divide and conquer, as in LAPACK's stedc.
#include <cmath>

#include "backends/lapack/algebra.hpp"
#include "backends/lapack/probe/prober.hpp"
#include "backends/opencl/solvers/roots.hpp"

namespace ballast::opencl {
namespace {

// Merges the halves of D + coupling z z', where z is the last row of the first half's vectors and the first row of the
// second's. `values` has one for each column of `vectors`.
void merge_eigenvalues(StageKernels& kernels, const View& vectors, Index top_rows, double coupling,
                       std::span<double> values) {
  const Range top{0, top_rows}, bottom{top_rows, vectors.rows};
  const lapack::Values upper = lapack::read_real(kernels.on, vectors.block({top.end - 1, top.end}, top).transposed());
  const lapack::Values lower =
      lapack::read_real(kernels.on, vectors.block({top.end, top.end + 1}, bottom).transposed());
  lapack::require_finite(upper);
  lapack::require_finite(lower);
  double norm = std::abs(coupling);
  for (const double value : values) norm = std::max(norm, std::abs(value));
  const double unit = std::ldexp(1.0, std::ilogb(norm) + 1), root = std::sqrt(std::abs(coupling) / unit);

  std::vector<Pole> poles;
  for (Index column = 0; column < vectors.cols; ++column) {
    const bool is_top = top.contains(column);
    const double weight = is_top ? root * upper[column] : std::copysign(root, coupling) * lower[column - top.end];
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

// Leaves the eigenvalues of these rows on the band's diagonal, in the order of their vectors in `z`.
void divide_tridiagonal(StageKernels& kernels, Band& band, Range rows, const View& z) {
  const View vectors = z.block(rows, rows);
  const std::span values = std::span(band.diagonal).subspan(rows.begin, rows.size());
  if (rows.size() <= kernels.blocks.undivided) {
    Band leaf = part_of(band, rows);
    reference::Square solved(rows.size());
    reference::diagonalise_tridiagonal(leaf, solved);
    std::ranges::copy(leaf.diagonal, values.begin());
    return write_square(kernels.on, solved, vectors);
  }
  const Index middle = rows.begin + rows.size() / 2;
  const double coupling = band.beside[middle - 1];
  band.diagonal[middle - 1] -= std::abs(coupling);
  band.diagonal[middle] -= std::abs(coupling);
  divide_tridiagonal(kernels, band, {rows.begin, middle}, z);
  divide_tridiagonal(kernels, band, {middle, rows.end}, z);
  if (coupling != 0) merge_eigenvalues(kernels, vectors, middle - rows.begin, coupling, values);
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
  divide_tridiagonal(own, reduced.band, {0, n}, z);
  lapack::Values& values = reduced.band.diagonal;
  const lapack::Temporary vectors = allocate(a.type, n, n);
  gather_columns(*this, z, sort_and_tell_order(values, std::less()), vectors);
  z = {};
  reduced.left.apply(*this, vectors);
  lapack::copy(*this, vectors, a);
  return values;
}

}  // namespace ballast::opencl
