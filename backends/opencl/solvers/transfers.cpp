// A matrix travels between the host and the device in pieces, so that copying on the host overlaps the transfers. Each
// piece passes through a buffer of its own, which leaves the layout and the access flags of the other end open. A
// short vector goes through the mailbox instead, on the solver's own queue.
#include <deque>

#include "backends/lapack/blocks.hpp"
#include "backends/opencl/solvers/device_primitives.hpp"
#include "core/layout.hpp"

namespace ballast::opencl {
namespace {

constexpr Index piece_bytes = Index{16} << 20;

// Calls `action` with matching pieces of two views. The first decides whether they are runs of columns or of rows.
template <class Action>
void for_each_piece(const View& first, const View& second, const Action& action) {
  if (runs_along_rows(first)) return for_each_piece(first.transposed(), second.transposed(), action);
  const Index width = divide_up(piece_bytes, first.rows * bytes_of(first.type));
  for (Index begin = 0; begin < first.cols; begin += width) {
    const Range cols{begin, std::min(begin + width, first.cols)};
    const Range rows = first.dense() ? Range{0, first.rows}
                       : first.upper ? Range{0, begin}
                                     : Range{cols.end, first.rows};
    if (!first.dense()) action(first.diagonal_block(cols), second.diagonal_block(cols));
    if (rows.size() > 0) action(first.block(rows, cols), second.block(rows, cols));
  }
}

bool is_short_vector(const View& view) {
  return view.cols == 1 && view.dense() && view.rows * bytes_of(view.type) <= Mailbox::capacity / 2;
}

View host_indices(const Index* first, Index count) {
  return dense_view(Type::int64, Memory::host, const_cast<Index*>(first), count, 1, count);
}

}  // namespace

void DevicePrimitives::transfer(const View& from, const View& to) {
  if (from.empty()) return;
  if (from.memory == Memory::host && to.memory == Memory::host) return copy_stored(from, to, 1);
  if (from.memory != to.memory) finish_in_time();
  if (from.memory == Memory::host) return is_short_vector(from) ? post(from, to) : upload(from, to);
  if (to.memory == Memory::host) return is_short_vector(to) ? collect(from, to) : download(from, to);
  copy_on_device(from, to);
}

lapack::Temporary DevicePrimitives::upload(std::span<const Index> indices) {
  lapack::Temporary column = allocate(Type::int64, std::ssize(indices), 1);
  transfer(host_indices(indices.data(), column.rows), column);
  return column;
}

lapack::Indices DevicePrimitives::download(const View& indices) {
  lapack::Indices arrived(indices.rows);
  transfer(indices, host_indices(arrived.data(), indices.rows));
  return arrived;
}

void DevicePrimitives::copy_on_device(const View& from, const View& to) {
  if (from.cols > 1 || (from.rows > 1 && (from.row_stride != 1 || to.row_stride != 1)))
    return run({.operation = Operation::copy, .a = from, .c = to});
  const Index size = bytes_of(from.type);
  sequence_.add([&](compute::command_queue& queue, const compute::wait_list& awaited) {
    return queue.enqueue_copy_buffer(compute::buffer(static_cast<cl_mem>(from.data)),
                                     compute::buffer(static_cast<cl_mem>(to.data)), from.offset * size,
                                     to.offset * size, from.rows * size, awaited);
  });
}

bool DevicePrimitives::is_own_run(const View& on_device) const {
  return (on_device.row_stride == 1 || on_device.rows == 1) && own_buffers_.contains(on_device.data);
}

View DevicePrimitives::mail_for(const View& column) {
  const Index bytes = column.rows * bytes_of(column.type);
  if (!kit_->mailbox.has_room(bytes)) wait();
  return dense_view(column.type, Memory::host, kit_->mailbox.take(workshop_.device, bytes), column.rows, 1,
                    column.rows);
}

void DevicePrimitives::post(const View& from, const View& to) {
  const View mail = mail_for(from);
  copy_columns(from, mail, {0, 1});
  const lapack::Temporary run = is_own_run(to) ? lapack::Temporary{to} : allocate(to.type, to.rows, 1);
  const Index size = bytes_of(to.type);
  sequence_.add([&](compute::command_queue& queue, const compute::wait_list& awaited) {
    return queue.enqueue_write_buffer_async(compute::buffer(static_cast<cl_mem>(run.data)), run.offset * size,
                                            run.rows * size, mail.data, awaited);
  });
  if (run.owner) copy_on_device(run, to);
}

void DevicePrimitives::collect(const View& from, const View& to) {
  const View mail = mail_for(to);
  const lapack::Temporary run = is_own_run(from) ? lapack::Temporary{from} : allocate(from.type, from.rows, 1);
  if (run.owner) copy_on_device(from, run);
  const Index size = bytes_of(from.type);
  sequence_.add([&](compute::command_queue& queue, const compute::wait_list& awaited) {
    return queue.enqueue_read_buffer_async(compute::buffer(static_cast<cl_mem>(run.data)), run.offset * size,
                                           run.rows * size, mail.data, awaited);
  });
  wait();
  copy_columns(mail, to, {0, 1});
}

DevicePrimitives::Parcel DevicePrimitives::parcel_for(const View& piece) {
  Parcel parcel{compact_layout(piece, 1)};
  parcel.block = take(compact_bytes(parcel.view, 1));
  parcel.view.memory = Memory::opencl;
  parcel.view.data = parcel.block->buffer.get();
  return parcel;
}

void DevicePrimitives::upload(const View& from, const View& to) {
  for_each_piece(from, to, [this](const View& source, const View& target) {
    const Parcel parcel = parcel_for(source);
    try {
      // The conveyor's queue waits for the buffer's last use on this one.
      require_success(clFlush(queue_->get()));
      sequence_.wait_for(uploads_.emplace_back(conveyor_->upload(source, parcel.view, parcel.block->last_use)).last());
      copy_on_device(parcel.view, target);
    } catch (...) {
      conveyor_->drain();
      throw;
    }
  });
}

void DevicePrimitives::download(const View& from, const View& to) {
  struct Coming {
    Parcel parcel;
    Conveyor::Download download;
    View target;
  };
  std::deque<Coming> coming;
  const auto receive = [&] {
    coming.front().download.transfers.finish();
    conveyor_->deliver(coming.front().download, coming.front().target);
    coming.pop_front();
  };
  Parcel parcel;
  try {
    for_each_piece(to, from, [&](const View& target, const View& source) {
      if (coming.size() == Conveyor::depth) receive();
      parcel = parcel_for(target);
      copy_on_device(source, parcel.view);
      coming.push_back({parcel, conveyor_->download(parcel.view, sequence_.flush()), target});
    });
    while (!coming.empty()) receive();
  } catch (...) {
    conveyor_->drain();
    throw;
  }
  wait();
}

}  // namespace ballast::opencl
