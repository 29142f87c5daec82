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
  Index p, q, x, next_x, column_sums, row_sums, panel_sums, tails, forms, diagonal, beta, tau;
  Sides side;
  std::int32_t order, j, held, corner, row_tiles, column_tiles, matrix_tiles, is_backward, padding;
};

class Reducer {
 public:
  // `a` must have the layout that `allocate` gives it, as the kernels use one leading dimension.
  Reducer(StageKernels& kernels, const View& a) : kernels_(kernels), a_(a) {
    for (const Range column : {xs_, diagonal_})
      on_.transfer(lapack::columns_of(a, {0, 1}), lapack::columns_of(work_, {column.begin, column.begin + 1}));
  }

  void reflect(Sides side, Index j) {
    const ReductionStep step = describe(side, j);
    const Index panel_tiles = step.row_tiles * divide_up(std::max<Index>(held_, 1), limits_.tile_cols);
    const Index groups = divide_up(n_, limits_.finished_rows) - (j + 1) / limits_.finished_rows;
    kernels_.launch({SolverSource::reduction, "multiply_tiles"}, a_.type, {step.matrix_tiles + panel_tiles},
                    {a_, View(work_), step});
    kernels_.launch({SolverSource::reduction, "finish_step"}, a_.type, {std::max<Index>(groups, 1)},
                    {a_, View(work_), step});
    ++steps_;
    held_ += side == Sides::both ? 2 : 1;
    if (held_ < kernels_.blocks.held) return;
    // A = A - P Q'
    const Range live{j + 1, n_};
    const View rest = a_.block(live, live);
    lapack::multiply(on_, -1, work_.block(live, p_), lapack::adjoint(work_.block(live, q_)), 1,
                     side == Sides::both ? lapack::lower_hermitian(rest) : rest);
    held_ = 0;
  }

  // The host sorts and iterates on the band, which it cannot do with NaN.
  Band band() {
    Band band{lapack::read_real(on_, work_.block({0, n_}, diagonal_)),
              lapack::read_real(on_, work_.block({0, n_ - 1}, beside_))};
    for (const lapack::Values* values : {&band.diagonal, &band.beside}) lapack::require_finite(*values);
    return band;
  }

  // Each reflector has a column in `vectors`.
  Reflectors reflectors(Sides side, const View& vectors) {
    return {vectors, lapack::read(on_, work_.block({0, vectors.cols}, side == Sides::right ? right_tau_ : left_tau_))};
  }

 private:
  Range next_columns(Index count) {
    columns_ += count;
    return {columns_ - count, columns_};
  }
  Range room_for(Index elements) { return next_columns(divide_up(elements, a_.col_stride)); }

  [[nodiscard]] ReductionStep describe(Sides side, Index j) const {
    const auto at = [&](Range columns, Index column = 0) { return (columns.begin + column) * a_.col_stride; };
    const Index corner = (j + 1) / limits_.tile_rows * limits_.tile_rows;
    const Index row_tiles = divide_up(n_ - corner, limits_.tile_rows);
    const Index column_tiles = divide_up(n_ - corner, limits_.tile_cols);
    const Index lower_tiles = row_tiles * (row_tiles + 1) / 2 * (limits_.tile_rows / limits_.tile_cols);
    return {.leading = a_.col_stride,
            .p = at(side == Sides::right ? q_ : p_),
            .q = at(side == Sides::right ? p_ : q_),
            .x = at(xs_, steps_ % 2),
            .next_x = at(xs_, (steps_ + 1) % 2),
            .column_sums = at(column_sums_),
            .row_sums = at(row_sums_),
            .panel_sums = at(panel_sums_),
            .tails = at(tails_),
            .forms = at(forms_),
            .diagonal = at(diagonal_),
            .beta = at(side == Sides::left ? diagonal_ : beside_),
            .tau = at(side == Sides::right ? right_tau_ : left_tau_),
            .side = side,
            .order = as_int(n_),
            .j = as_int(j),
            .held = as_int(held_),
            .corner = as_int(corner),
            .row_tiles = as_int(row_tiles),
            .column_tiles = as_int(column_tiles),
            .matrix_tiles = as_int(side == Sides::both ? lower_tiles : row_tiles * column_tiles),
            .is_backward = as_int(steps_ % 2)};
  }

  StageKernels& kernels_;
  const KernelLimits& limits_ = kernels_.limits;
  DevicePrimitives& on_ = kernels_.on;
  View a_;
  Index n_ = a_.rows;
  Index held_ = 0, steps_ = 0;

  // Each buffer argument slows a launch, so all else shares one matrix. These are ranges of its columns.
  Index columns_ = 0;
  Index row_tiles_ = divide_up(n_, limits_.tile_rows);
  Index column_tiles_ = row_tiles_ * (limits_.tile_rows / limits_.tile_cols);
  Range p_ = next_columns(kernels_.blocks.held), q_ = next_columns(kernels_.blocks.held), xs_ = next_columns(2);
  Range column_sums_ = next_columns(row_tiles_), row_sums_ = next_columns(column_tiles_);
  Range panel_sums_ = room_for(row_tiles_ * KernelLimits::most_held);
  Range tails_ = room_for(row_tiles_), forms_ = room_for(row_tiles_ * column_tiles_);
  Range diagonal_ = next_columns(1), beside_ = next_columns(1), left_tau_ = next_columns(1),
        right_tau_ = next_columns(1);
  Temporary work_ = on_.allocate(a_.type, n_, columns_);
};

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
  Reducer reducer(kernels, a);
  for (Index j = 0; j + 1 < n; ++j) reducer.reflect(Sides::both, j);
  return {reducer.band(), reducer.reflectors(Sides::both, a.block({1, n}, {0, n - 1}))};
}

Reduced reduce_to_bidiagonal(StageKernels& kernels, const View& a) {
  const Index n = a.rows;
  Reducer reducer(kernels, a);
  for (Index j = 0; j < n; ++j) {
    reducer.reflect(Sides::left, j);
    if (j + 1 < n) reducer.reflect(Sides::right, j);
  }
  return {reducer.band(), reducer.reflectors(Sides::left, a),
          reducer.reflectors(Sides::right, lapack::adjoint(a.block({0, n - 1}, {1, n})))};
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
