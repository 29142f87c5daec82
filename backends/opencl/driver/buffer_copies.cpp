#include "backends/opencl/driver/buffer_copies.hpp"

#include <array>
#include <cstdlib>

#include "core/view_facts.hpp"

namespace ballast::opencl {
namespace {

// This limit is in elements. A GPU's copy engine accepts only pitches below 2^31 bytes.
constexpr Index widest_pitch = Index{1} << 26;

void append_run(std::vector<Runs>& all, Index first, Index length) {
  if (!all.empty()) {
    Runs& last = all.back();
    const Index pitch = first - last.first - (last.count - 1) * last.pitch;
    if (last.count == 1 && pitch == last.length) {
      last.length += length;
      return;
    }
    if (length == last.length && (last.count == 1 ? pitch > length && pitch <= widest_pitch : pitch == last.pitch)) {
      last.pitch = pitch;
      ++last.count;
      return;
    }
  }
  all.push_back({first, length});
}

void append_column(std::vector<Runs>& all, const View& view, Index j) {
  const Range rows = view.stored_rows(j);
  if (rows.size() == 0) return;
  const Index stride = view.packed() ? 1 : std::abs(view.row_stride);
  const Index first = std::min(view.position(rows.begin, j), view.position(rows.end - 1, j));
  if (stride <= 1) return append_run(all, first, stride == 1 ? rows.size() : 1);
  for (Index step = 0; step < rows.size(); ++step) append_run(all, first + step * stride, 1);
}

}  // namespace

std::vector<Runs> stored_runs(const View& view, Index batch_count) {
  if (runs_along_rows(view)) return stored_runs(view.transposed(), batch_count);
  std::vector<Runs> all;
  for (Index item = 0; item < stored_items(view, batch_count); ++item) {
    const View one = view.batch_item(item);
    for (Index j = 0; j < one.cols; ++j) append_column(all, one, j);
  }
  return all;
}

void copy_range_out(const View& operand, Range range, const compute::buffer& copy, Sequence& sequence) {
  const compute::buffer source(static_cast<cl_mem>(operand.data));
  const Index size = bytes_of(operand.type);
  sequence.add([&](compute::command_queue& queue, const compute::wait_list& awaited) {
    return queue.enqueue_copy_buffer(source, copy, range.begin * size, 0, range.size() * size, awaited);
  });
}

void copy_stored_back(const View& operand, Index batch_count, Range range, const compute::buffer& copy,
                      Sequence& sequence) {
  const compute::buffer target(static_cast<cl_mem>(operand.data));
  const auto in_bytes = [&](Index count) { return static_cast<std::size_t>(count * bytes_of(operand.type)); };
  const auto copy_runs = [&](const Runs& runs) {
    const std::array<std::size_t, 3> from{in_bytes(runs.first - range.begin), 0, 0}, to{in_bytes(runs.first), 0, 0};
    const std::array<std::size_t, 3> region{in_bytes(runs.length), static_cast<std::size_t>(runs.count), 1};
    const std::size_t pitch = in_bytes(runs.pitch);
    sequence.add([&](compute::command_queue& queue, const compute::wait_list& awaited) {
      return runs.count == 1 ? queue.enqueue_copy_buffer(copy, target, from[0], to[0], region[0], awaited)
                             : queue.enqueue_copy_buffer_rect(copy, target, from.data(), to.data(), region.data(),
                                                              pitch, 0, pitch, 0, awaited);
    });
  };
  // PoCL 3 crashes on a rectangular copy into a sub-buffer. NVIDIA's driver refuses one whose last pitch would end
  // outside a buffer, so the last run always goes alone.
  const bool is_sub_buffer = target.get_info<cl_mem>(CL_MEM_ASSOCIATED_MEMOBJECT) != nullptr;
  for (const Runs& runs : stored_runs(operand, batch_count)) {
    Runs together = runs;
    together.count = is_sub_buffer ? 0 : runs.count - 1;
    if (together.count > 0) copy_runs(together);
    for (Index run = together.count; run < runs.count; ++run) copy_runs({runs.first + run * runs.pitch, runs.length});
  }
}

}  // namespace ballast::opencl
