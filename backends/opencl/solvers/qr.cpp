// geqrf and ormqr: Householder QR, with blocks of reflectors in the compact WY form I - V T V'.
#include "backends/lapack/algebra.hpp"
#include "backends/opencl/solvers/panels.hpp"

namespace ballast::opencl {
namespace {

using lapack::Applying;
using lapack::Temporary;

// Applies the reflectors in the columns `cols` to the rows of c that they reach.
void apply_block(StageKernels& kernels, const View& reflectors, Range cols, const View& tau, Applying applying,
                 const View& c) {
  if (c.empty()) return;
  DevicePrimitives& on = kernels.on;
  const Index count = cols.size();
  const View stored = reflectors.block({cols.begin, reflectors.rows}, cols);
  const Temporary v = on.allocate(c.type, stored.rows, count);
  lapack::copy(on, lapack::unit_lower_triangle(stored), lapack::leading_square(v));
  lapack::copy(on, lapack::rows_of(stored, {count, v.rows}), lapack::rows_of(v, {count, v.rows}));

  const Temporary gram = on.allocate(c.type, count, count), t = on.allocate(c.type, count, count);
  lapack::multiply(on, 1, lapack::adjoint(v), v, 0, gram);
  kernels.launch({SolverSource::qr, "start_block_factor"}, c.type, {count},
                 {View(gram), View(t), in_kernel(t), tau, as_int(cols.begin)});
  lapack::solve_left(on, lapack::unit_lower_triangle(gram.transposed()).transposed(), t);

  // C = C - V T (V' C)
  const View reached = lapack::rows_of(c, {cols.begin, c.rows});
  const Temporary projected = on.allocate(c.type, count, c.cols), weights = on.allocate(c.type, count, c.cols);
  lapack::multiply(on, 1, lapack::adjoint(v), reached, 0, projected);
  lapack::multiply(on, 1, applying == Applying::q ? View(t) : lapack::adjoint(t), projected, 0, weights);
  lapack::multiply(on, -1, v, weights, 1, reached);
}

void reflect_each_column(StageKernels& kernels, const View& a, Range cols, const View& gathered, const View& tau) {
  const KernelView strip = in_kernel(a.block({cols.begin, a.rows}, cols));
  const auto [groups, share] = kernels.share_out(strip.rows);
  for (Index j = -1; j < cols.size(); ++j) {
    kernels.launch({SolverSource::qr, "reflect_column"}, a.type, {groups},
                   {a, strip, gathered, tau, as_int(cols.begin), as_int(j), share});
  }
}

}  // namespace

lapack::Vector DevicePrimitives::factor_qr(const View& a) {
  StageKernels& own = kernels(Stage::qr, a.type);
  const Index count = std::min(a.rows, a.cols);
  const Temporary tau = allocate(a.type, count, 1);
  const Temporary gathered = allocate(a.type, 2 * (KernelLimits::most_groups + 1) * (KernelLimits::tall_strip + 1), 1);
  Panels panels(own, SolverSource::qr_panel, a, tau);
  for (Range block{0, 0}; block.end < count;) {
    block = {block.end, std::min(block.end + own.blocks.reflectors, count)};
    for (Range strip{block.begin, block.begin}; strip.end < block.end;) {
      strip = {strip.end, std::min(strip.end + panels.strip_at(strip.end), block.end)};
      panels.width_at(strip.begin) > 0 ? panels.factor(strip) : reflect_each_column(own, a, strip, gathered, tau);
      apply_block(own, a, strip, tau, Applying::adjoint_of_q, lapack::columns_of(a, {strip.end, block.end}));
    }
    apply_block(own, a, block, tau, Applying::adjoint_of_q, lapack::columns_of(a, {block.end, a.cols}));
  }
  return lapack::read(*this, tau);
}

void DevicePrimitives::apply_q(const View& reflectors, std::span<const Scalar> tau, Applying applying, const View& c) {
  if (tau.empty() || c.empty()) return;
  StageKernels& own = kernels(Stage::qr, c.type);
  const Temporary factors = lapack::column_of(*this, c.type, tau);
  const Index width = own.blocks.reflectors, blocks = divide_up(factors.rows, width);
  for (Index step = 0; step < blocks; ++step) {
    const Index begin = (applying == Applying::q ? blocks - 1 - step : step) * width;
    apply_block(own, reflectors, {begin, std::min(begin + width, factors.rows)}, factors, applying, c);
  }
}

}  // namespace ballast::opencl
