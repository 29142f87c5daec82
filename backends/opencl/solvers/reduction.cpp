#include "backends/opencl/solvers/reduction.hpp"

#include "backends/lapack/algebra.hpp"
#include "backends/lapack/probe/prober.hpp"

namespace ballast::opencl {
namespace {

using lapack::Temporary;

enum class Sides : std::int32_t { left, right, both };

// kernels/solvers/reduction.cl explains the fields, and the method.
struct ReductionStep {
  Index leading;
  Index p, q;
  Sides side;
  std::int32_t order, j, held, groups, share;
};

class Reducer {
 public:
  // `a` must have the layout that `allocate` gives it, as the kernels use one leading dimension.
  Reducer(StageKernels& kernels, const View& a) : kernels_(kernels), a_(a) {}

  void take_column(Sides side, Index j) {
    kernels_.launch(file, a_.type, "take_column", {sharing_.groups},
                    {a_, View(panels_), View(x_), View(partial_), step(side, j)});
    if (held_ < kernels_.blocks.held) return;
    // A = A - P Q'
    const Range rows{side == Sides::left ? j : j + 1, n_}, cols{j + 1, n_};
    const View rest = a_.block(rows, cols);
    lapack::multiply(on_, -1, panels_.block(rows, {0, held_}), lapack::adjoint(panels_.block(cols, {held_, 2 * held_})),
                     1, side == Sides::both ? lapack::lower_hermitian(rest) : rest);
    held_ = 0;
  }

  void reflect(Sides side, Index j, const View& tau) {
    const Index rows = side == Sides::left ? n_ - j : n_ - j - 1;
    const Index tiles = divide_up(n_ - j - 1, KernelLimits::tile_cols) + divide_up(held_, KernelLimits::tile_cols);
    const View &panels = panels_, &x = x_, &partial = partial_, &column_sums = column_sums_, &row_sums = row_sums_;
    kernels_.launch(file, a_.type, "multiply_tiles", {divide_up(rows, tile_rows_), tiles},
                    {a_, panels, x, partial, column_sums, row_sums, step(side, j)});
    kernels_.launch(file, a_.type, "finish_step", {sharing_.groups},
                    {a_, panels, x, partial, column_sums, row_sums, tau, step(side, j)});
    held_ += side == Sides::both ? 2 : 1;
  }

 private:
  static constexpr const char* file = "solvers/reduction.cl";

  [[nodiscard]] ReductionStep step(Sides side, Index j) const {
    const Index second = kernels_.blocks.held * a_.col_stride;
    return {.leading = a_.col_stride,
            .p = side == Sides::right ? second : 0,
            .q = side == Sides::right ? 0 : second,
            .side = side,
            .order = as_int(n_),
            .j = as_int(j),
            .held = as_int(held_),
            .groups = as_int(sharing_.groups),
            .share = sharing_.share};
  }

  StageKernels& kernels_;
  DevicePrimitives& on_ = kernels_.on;
  View a_;
  Index n_ = a_.rows;
  Index held_ = 0;
  Index tile_rows_ = kernels_.limits.group_size * kernels_.limits.rows_each;
  StageKernels::Sharing sharing_ = kernels_.share_out(n_);
  Temporary panels_ = on_.allocate(a_.type, n_, 2 * kernels_.blocks.held);
  Temporary x_ = on_.allocate(a_.type, n_, 1);
  Temporary partial_ = on_.allocate(a_.type, 2 * KernelLimits::most_groups, 1);
  Temporary column_sums_ = on_.allocate(a_.type, (n_ + KernelLimits::most_held) * divide_up(n_, tile_rows_), 1);
  Temporary row_sums_ = on_.allocate(a_.type, n_, divide_up(n_, KernelLimits::tile_cols));
};

// The host sorts and iterates on the band, which it cannot do with NaN.
Band read_band(DevicePrimitives& on, const View& a, const View& beside) {
  Band band{lapack::read_real(on, lapack::diagonal_of(a)), lapack::read_real(on, lapack::diagonal_of(beside))};
  for (const lapack::Values* values : {&band.diagonal, &band.beside}) lapack::require_finite(*values);
  return band;
}

}  // namespace

void Reflectors::apply(DevicePrimitives& on, const View& c) const {
  on.apply_q(vectors, tau, lapack::Applying::q, lapack::rows_of(c, {c.rows - vectors.rows, c.rows}));
}

Reduced reduce_to_tridiagonal(StageKernels& kernels, const View& a) {
  const Index n = a.rows;
  const Temporary tau = kernels.on.allocate(a.type, n - 1, 1);
  Reducer reducer(kernels, a);
  for (Index j = 0; j < n; ++j) {
    reducer.take_column(Sides::both, j);
    if (j + 1 < n) reducer.reflect(Sides::both, j, tau);
  }
  const View below = a.block({1, n}, {0, n - 1});
  return {read_band(kernels.on, a, below), {below, lapack::read(kernels.on, tau)}};
}

Reduced reduce_to_bidiagonal(StageKernels& kernels, const View& a) {
  const Index n = a.rows;
  const Temporary left_tau = kernels.on.allocate(a.type, n, 1), right_tau = kernels.on.allocate(a.type, n - 1, 1);
  Reducer reducer(kernels, a);
  for (Index j = 0; j < n; ++j) {
    reducer.take_column(Sides::left, j);
    reducer.reflect(Sides::left, j, left_tau);
    if (j + 1 == n) break;
    reducer.take_column(Sides::right, j);
    reducer.reflect(Sides::right, j, right_tau);
  }
  const View beside = lapack::adjoint(a.block({0, n - 1}, {1, n}));
  return {read_band(kernels.on, a, beside),
          {a, lapack::read(kernels.on, left_tau)},
          {beside, lapack::read(kernels.on, right_tau)}};
}

}  // namespace ballast::opencl
