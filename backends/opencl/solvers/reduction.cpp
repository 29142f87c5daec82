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

lapack::Trace times(const lapack::Prober& prober, const Reflectors& q, lapack::Applying applying, lapack::Trace x) {
  const Range reached{std::ssize(x) - q.vectors.rows, std::ssize(x)};
  if (q.tau.empty()) return x;
  std::ranges::copy(prober.times_q(q.vectors, q.tau, applying, lapack::part_of(x, reached)), x.begin() + reached.begin);
  return x;
}

// The errors of a reduction are relative to the norm of the matrix, so every magnitude is too.
lapack::Trace times(const Band& band, bool is_tridiagonal, const lapack::Trace& x) {
  lapack::Trace product = lapack::weighted(x, band.diagonal);
  lapack::Wide norm = 0;
  for (const double element : band.diagonal) norm = std::max<lapack::Wide>(norm, std::abs(element));
  for (std::size_t i = 0; i < band.beside.size(); ++i) {
    const lapack::Wide beside = band.beside[i];
    product[i].value += beside * x[i + 1].value;
    if (is_tridiagonal) product[i + 1].value += beside * x[i].value;
    norm = std::max(norm, std::abs(beside));
  }
  for (std::size_t i = 0; i < x.size(); ++i) product[i].magnitude = 2 * norm * x[i].magnitude;
  return product;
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

Reduced reduce_and_probe(StageKernels& kernels, const View& a) {
  using enum lapack::Applying;
  lapack::Prober prober(kernels.on, kernels.on, a.type, a.rows);
  const lapack::Trace x = prober.random(a.rows), expected = prober.times(a, x);
  const bool is_hermitian = a.structure != Structure::general;
  Reduced reduced = is_hermitian ? reduce_to_tridiagonal(kernels, lapack::whole(a)) : reduce_to_bidiagonal(kernels, a);
  const lapack::Trace turned = times(prober, is_hermitian ? reduced.left : reduced.right, adjoint_of_q, x);
  const lapack::Trace found = times(prober, reduced.left, q, times(reduced.band, is_hermitian, turned));
  lapack::require_finite(std::array{static_cast<double>(lapack::norm_of_values(found))});
  prober.require_close(found, expected, "the reduction to a band");
  return reduced;
}

}  // namespace ballast::opencl
