#include "backends/opencl/solvers/device_primitives.hpp"

#include "backends/lapack/algebra.hpp"
#include "backends/opencl/driver/time_limit.hpp"
#include "backends/opencl/solvers/stage_check.hpp"
#include "core/layout.hpp"

namespace ballast::opencl {

using lapack::Temporary;

DevicePrimitives::DevicePrimitives(const Workshop& workshop)
    : workshop_(workshop),
      queue_(workshop.device.lease_queue()),
      stream_(workshop.streams.take(workshop.device, workshop.families)),
      conveyor_(workshop.conveyors.take(workshop.device, workshop.threads)),
      kit_(workshop.kits.take()),
      sequence_(*queue_) {}

void DevicePrimitives::finish_in_time() {
  if (TimeLimit::applies()) run_bounded(workshop_.device.handle.id(), [queue = *queue_] { clFinish(queue.get()); });
}

DevicePrimitives::~DevicePrimitives() {
  if (has_hung(workshop_.device.handle.id())) return;
  sequence_.settle();
  conveyor_->drain();
  kit_->mailbox.clear();
  kit_->results.trim();
}

std::shared_ptr<BufferPool::Block> DevicePrimitives::take(Index bytes) {
  const auto lease = std::make_shared<BufferPool::Lease>(workshop_.device.buffers.take(bytes, sequence_));
  own_buffers_.insert((*lease)->buffer.get());
  return {lease->get(), [this, lease](BufferPool::Block* block) { block->used_until(sequence_.last_use()); }};
}

Temporary DevicePrimitives::allocate(Type type, Index rows, Index cols) {
  View view = compact_layout(dense_view(type, Memory::opencl, nullptr, std::max<Index>(rows, 2), cols, rows + 2), 1);
  view.rows = rows;
  if (view.empty()) return {view};
  const auto block = take(compact_bytes(view, 1));
  view.data = block->buffer.get();
  return {view, block};
}

void DevicePrimitives::run(const Call& call) {
  try {
    stream_->add(call, sequence_, Tracking::none);
  } catch (const KernelFault& fault) {
    throw SteppedDown(fault);
  }
}

void DevicePrimitives::wait() {
  sequence_.finish();
  for (const Sequence& upload : std::exchange(uploads_, {})) upload.require_no_failure();
  // A new sequence drops the events, which every later wait would look at again.
  sequence_ = Sequence(*queue_);
  kit_->mailbox.clear();
}

StageKernels& DevicePrimitives::kernels(Stage stage, Type type) {
  for (StageKernels& known : stages_) {
    if (known.rung().stage == stage && known.rung().type == type) return known;
  }
  const auto check = [this](const Rung& rung) { return check_stage(workshop_, rung); };
  return stages_.emplace_back(*this, workshop_.stages.choose(stage, type, check), nullptr);
}

std::vector<const Rung*> DevicePrimitives::rungs_used() const {
  std::vector<const Rung*> rungs;
  for (const StageKernels& known : stages_) rungs.push_back(&known.rung());
  return rungs;
}

lapack::Sums DevicePrimitives::multiply(const View& m, const lapack::Sums& x, lapack::Power power) {
  StageKernels& own = kernels(Stage::vectors, m.type);
  lapack::Vector both = x.values;
  both.insert(both.end(), x.magnitudes.begin(), x.magnitudes.end());
  // Slices of columns give a device enough work-items, and keep each sum short.
  constexpr Index wanted_items = Index{1} << 18;
  const Index width = std::max(divide_up(own.blocks.share, 8), divide_up(m.cols, divide_up(wanted_items, m.rows)));
  const Index slices = divide_up(m.cols, width);
  const Temporary factors = lapack::column_of(*this, m.type, both), parts = allocate(m.type, 2 * slices * m.rows, 1);
  own.launch({SolverSource::vectors, "multiply_with_magnitudes"}, m.type, {own.item_for_each(m.rows).x, slices},
             {m, in_kernel(m), View(factors), View(parts), as_int(width), as_flag(power == lapack::Power::second)});
  const View totals = lapack::rows_of(parts, {0, 2 * m.rows});
  if (slices > 1)
    own.launch({SolverSource::vectors, "add_slices"}, m.type, own.item_for_each(totals.rows),
               {totals, totals.rows, as_int(slices)});

  lapack::Sums sums{lapack::read(*this, totals), lapack::Values(m.rows)};
  for (Index i = 0; i < m.rows; ++i) sums.magnitudes[i] = sums.values[m.rows + i].real();
  sums.values.resize(m.rows);
  return sums;
}

void DevicePrimitives::gather_rows(const View& from, std::span<const Index> rows, const View& to) {
  if (to.empty()) return;
  StageKernels& own = kernels(Stage::vectors, to.type);
  const View by_columns = runs_along_rows(to) ? to.transposed() : to;
  const auto [groups, share] = own.share_out(by_columns.rows);
  constexpr Index most_lines = 1024;
  const Temporary indices = upload(rows);
  own.launch({SolverSource::vectors, "gather_rows"}, to.type, {groups, std::min(by_columns.cols, most_lines)},
             {from, in_kernel(from), View(indices), to, in_kernel(to), share});
}

}  // namespace ballast::opencl
