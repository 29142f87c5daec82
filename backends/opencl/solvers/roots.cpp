#include "backends/opencl/solvers/roots.hpp"

#include <cmath>
#include <numeric>

#include "backends/lapack/algebra.hpp"
#include "backends/lapack/probe/prober.hpp"

namespace ballast::opencl {
namespace {

using lapack::Temporary;

// kernels/solvers/roots.cl explains these columns.
enum TableColumn : Index { pole_column, weight_column, origin_column, shift_column, table_columns = 5 };

// Uploads column-major elements as one vector, and returns them as a matrix.
Temporary matrix_of(DevicePrimitives& on, Type type, Index rows, std::span<const Scalar> elements) {
  const Temporary column = lapack::column_of(on, type, elements);
  return {dense_view(type, Memory::opencl, column.data, rows, column.rows / rows, rows), column.owner};
}

}  // namespace

lapack::Values bisect(StageKernels& kernels, Type real, const Band& band, Index first) {
  const Index n = std::ssize(band.diagonal);
  lapack::Vector elements(band.diagonal.begin(), band.diagonal.end());
  elements.insert(elements.end(), band.beside.begin(), band.beside.end());
  elements.emplace_back(0);
  double bound = 1;
  for (const Scalar& element : elements) bound = std::max(bound, 4 * std::abs(element));
  const Temporary columns = matrix_of(kernels.on, real, n, elements), found = kernels.on.allocate(real, n - first, 1);
  kernels.launch({SolverSource::roots, "bisect_eigenvalues"}, real, kernels.item_for_each(found.rows),
                 {View(columns), in_kernel(columns), View(found), as_int(first), Element(real, bound)});
  lapack::Values values = lapack::read_real(kernels.on, found);
  lapack::require_finite(values);
  std::ranges::sort(values);
  return values;
}

void solve_leaves(DevicePrimitives& on, Index count, const std::function<void(Index)>& solve) {
  std::vector<std::exception_ptr> failures(count);
  on.threads().for_each(count, [&](Index leaf) {
    try {
      solve(leaf);
    } catch (...) {
      failures[leaf] = std::current_exception();
    }
  });
  for (const std::exception_ptr& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
}

lapack::Values read_rows_at_split(DevicePrimitives& on, const View& vectors, Index split) {
  const Temporary both = on.allocate(vectors.type, vectors.cols, 1);
  for (const auto& [row, cols] : {std::pair(split - 1, Range{0, split}), {split, {split, vectors.cols}}})
    lapack::copy(on, vectors.block({row, row + 1}, cols).transposed(), lapack::rows_of(both, cols));
  lapack::Values values = lapack::read_real(on, both);
  lapack::require_finite(values);
  return values;
}

Band part_of(const Band& band, Range rows, Index extra) {
  return {{band.diagonal.begin() + rows.begin, band.diagonal.begin() + rows.end},
          {band.beside.begin() + rows.begin, band.beside.begin() + rows.end - 1 + extra}};
}

void write_leaves(DevicePrimitives& on, std::span<const LeafVectors> leaves) {
  lapack::Vector elements;
  for (const LeafVectors& leaf : leaves)
    for_each_stored(leaf.place, [&](Index i, Index j) { elements.emplace_back(leaf.square(i, j)); });
  const Temporary all = lapack::column_of(on, leaves.front().place.type, elements);
  for (Index offset = 0; const LeafVectors& leaf : leaves) {
    const Index order = leaf.place.rows;
    View square = dense_view(all.type, Memory::opencl, all.data, order, order, order);
    square.offset = std::exchange(offset, offset + order * order);
    lapack::copy(on, square, leaf.place);
  }
}

void gather_columns(DevicePrimitives& on, const View& basis, std::span<const Index> order, const View& to) {
  if (is_complex(to.type)) lapack::set_zero(on, to);
  on.gather_rows(basis.transposed(), order, lapack::real_parts(to).transposed());
}

void rotate_columns(StageKernels& kernels, const View& basis, std::span<const Scalar> rotations) {
  if (rotations.empty()) return;
  const Temporary list = lapack::column_of(kernels.on, basis.type, rotations);
  kernels.launch({SolverSource::roots, "rotate_columns"}, basis.type, kernels.item_for_each(basis.rows),
                 {basis, in_kernel(basis), View(list), as_int(list.rows / 4)});
}

Merge::Merge(StageKernels& kernels, Type real, Kind kind)
    : kernels_(kernels),
      on_(kernels.on),
      real_(real),
      squares_(kind == Kind::singular_values),
      tolerance_(4 * lapack::limits_of(real).epsilon) {}

void Merge::absorb_last(Pole& next) {
  Pole last = kept_.back();
  kept_.pop_back();
  const double weight = std::hypot(last.weight, next.weight), c = next.weight / weight, s = last.weight / weight;
  rotations_.insert(rotations_.end(), {static_cast<double>(next.column), static_cast<double>(last.column), c, s});
  const double moved = s * s * (next.value - last.value);
  last.value += moved;
  next = {next.value - moved, weight, next.column, next.support == last.support ? next.support : Support::both};
  settled_.push_back(last);
}

Temporary Merge::solve_secular_equation() {
  const Index count = std::ssize(kept_);
  lapack::Vector elements(count * table_columns);
  double reach = 0;
  for (Index i = 0; i < count; ++i) {
    elements[i + pole_column * count] = kept_[i].value;
    elements[i + weight_column * count] = kept_[i].weight;
    reach += 2 * kept_[i].weight * kept_[i].weight;
  }
  Temporary table = matrix_of(on_, real_, count, elements);
  kernels_.launch({SolverSource::roots, "find_roots"}, real_, {count},
                  {View(table), in_kernel(table), Element(real_, reach), as_flag(squares_)});
  kernels_.launch({SolverSource::roots, "fit_weights"}, real_, {count},
                  {View(table), in_kernel(table), as_flag(squares_)});
  return table;
}

// The kept columns are ordered by their support, so that two products skip the zeros of both halves.
void Merge::update(const Basis& basis, const View& table, std::span<const Index> by_support) {
  const View& vectors = basis.vectors;
  rotate_columns(kernels_, vectors, rotations_);
  lapack::Indices order;
  for (const Index pole : by_support) order.push_back(kept_[pole].column);
  for (const Pole& pole : settled_) order.push_back(pole.column);
  const Temporary old = on_.allocate(real_, vectors.rows, std::ssize(order));
  gather_columns(on_, vectors, order, old);
  const Index count = std::ssize(kept_);
  lapack::copy(on_, lapack::columns_of(old, {count, old.cols}), lapack::columns_of(vectors, {count, old.cols}));

  const auto counted = [&](Support support) { return std::ranges::count(kept_, support, &Pole::support); };
  const Range top{0, basis.top_rows}, in_top{0, count - counted(Support::bottom)};
  const Range bottom{basis.top_rows, vectors.rows}, in_bottom{counted(Support::top), count};
  const Temporary poles = on_.upload(by_support);
  // Forming a quarter of the secular equation's vectors at a time bounds the memory.
  const Index width = std::max(divide_up(count, 4), kernels_.blocks.reflectors);
  for (Index first = 0; first < count; first += width) {
    const Range cols{first, std::min(first + width, count)};
    const Temporary inner = on_.allocate(real_, count, cols.size());
    kernels_.launch({SolverSource::roots, "form_vectors"}, real_, {cols.size()},
                    {table, in_kernel(table), View(poles), View(inner), in_kernel(inner), as_int(first),
                     as_flag(squares_), as_flag(basis.is_left)});
    lapack::multiply(on_, 1, old.block(top, in_top), lapack::rows_of(inner, in_top), 0, vectors.block(top, cols));
    lapack::multiply(on_, 1, old.block(bottom, in_bottom), lapack::rows_of(inner, in_bottom), 0,
                     vectors.block(bottom, cols));
  }
}

lapack::Values Merge::finish(std::span<const Basis> bases) {
  const Index count = std::ssize(kept_);
  const Temporary table = count > 0 ? solve_secular_equation() : Temporary();
  lapack::Indices by_support(count);
  std::iota(by_support.begin(), by_support.end(), 0);
  std::ranges::stable_sort(by_support, {}, [&](Index pole) { return kept_[pole].support; });
  for (const Basis& basis : bases) update(basis, table, by_support);

  lapack::Values values;
  View roots = lapack::columns_of(table, {origin_column, origin_column + 1});
  roots.rows *= 2;
  const lapack::Values found = count > 0 ? lapack::read_real(on_, roots) : lapack::Values();
  for (Index root = 0; root < count; ++root) {
    const double origin = found[root], shift = found[count + root];
    values.push_back(squares_ ? origin + shift / (origin + std::sqrt(origin * origin + shift)) : origin + shift);
  }
  for (const Pole& pole : settled_) values.push_back(pole.value);
  lapack::require_finite(values);
  return values;
}

}  // namespace ballast::opencl
