#include "backends/opencl/staging/pipeline/conveyor.hpp"

#include <bit>

#include "backends/opencl/staging/pipeline/tiling.hpp"
#include "core/call_facts.hpp"
#include "core/layout.hpp"

namespace ballast::opencl {
namespace {

enum class Direction { up, down };

// Transfers between a buffer in compact layout and its host copy at `address`. A triangle is transferred in rectangular
// strips that follow its diagonal.
void transfer(Direction direction, const View& block, void* address, Sequence& sequence) {
  if (runs_along_rows(block)) return transfer(direction, block.transposed(), address, sequence);
  const compute::buffer buffer(static_cast<cl_mem>(block.data));
  if (block.dense()) {
    const Index bytes = compact_bytes(block, 1);
    sequence.add([&](compute::command_queue& queue, const compute::wait_list& awaited) {
      return direction == Direction::up ? queue.enqueue_write_buffer_async(buffer, 0, bytes, address, awaited)
                                        : queue.enqueue_read_buffer_async(buffer, 0, bytes, address, awaited);
    });
    return;
  }
  const auto in_bytes = [&](Index count) { return static_cast<std::size_t>(count * bytes_of(block.type)); };
  const std::size_t pitch = in_bytes(block.col_stride);
  const Index width = divide_up(block.cols, 8);
  for (Index first = 0; first < block.cols; first += width) {
    const Range cols{first, std::min(first + width, block.cols)};
    const Range rows{block.stored_rows(cols.begin).begin, block.stored_rows(cols.end - 1).end};
    const std::array<std::size_t, 3> origin{in_bytes(rows.begin), static_cast<std::size_t>(cols.begin), 0};
    const std::array<std::size_t, 3> region{in_bytes(rows.size()), static_cast<std::size_t>(cols.size()), 1};
    sequence.add([&](compute::command_queue& queue, const compute::wait_list& awaited) {
      return direction == Direction::up
                 ? queue.enqueue_write_buffer_rect_async(buffer, origin.data(), origin.data(), region.data(), pitch, 0,
                                                         pitch, 0, address, awaited)
                 : queue.enqueue_read_buffer_rect_async(buffer, origin.data(), origin.data(), region.data(), pitch, 0,
                                                        pitch, 0, address, awaited);
    });
  }
}

View image_at(View view, void* address) {
  view.memory = Memory::host;
  view.data = address;
  return view;
}

}  // namespace

Conveyor::Conveyor(const Device& device, ThreadPool& threads)
    : up_{{device.context, device.handle}}, down_{{device.context, device.handle}}, threads_(threads) {}

Conveyor::Pinned& Conveyor::next_buffer(Lane& lane, Index bytes) {
  Pinned& pinned = lane.buffers.at(lane.next++ % depth);
  if (pinned.last_use.get() != nullptr) std::exchange(pinned.last_use, {}).wait();
  if (pinned.memory && pinned.memory->bytes() >= bytes) return pinned;
  // Pinning is slow, so sizes are rounded up to make a buffer grow seldom.
  pinned.memory.reset();
  const Index size = std::max(
      bytes, std::min(static_cast<Index>(std::bit_ceil(static_cast<std::uint64_t>(bytes))), 2 * largest_block_bytes));
  pinned.memory = std::make_unique<PinnedBuffer>(lane.queue, size);
  return pinned;
}

Sequence Conveyor::upload(const View& source, const View& target, const compute::event& free) {
  Pinned& pinned = next_buffer(up_, compact_bytes(target, 1));
  copy_in_parallel(source, image_at(target, pinned.memory->address()), threads_);
  Sequence transfers(up_.queue);
  transfers.wait_for(free);
  transfer(Direction::up, target, pinned.memory->address(), transfers);
  pinned.last_use = transfers.flush();
  return transfers;
}

Conveyor::Download Conveyor::download(const View& source, const compute::event& ready) {
  Pinned& pinned = next_buffer(down_, compact_bytes(source, 1));
  Sequence transfers(down_.queue);
  transfers.wait_for(ready);
  transfer(Direction::down, source, pinned.memory->address(), transfers);
  transfers.flush();
  return {image_at(source, pinned.memory->address()), std::move(transfers)};
}

void Conveyor::drain() noexcept {
  for (Lane* lane : {&up_, &down_}) {
    clFinish(lane->queue.get());
    for (Pinned& pinned : lane->buffers) pinned.last_use = {};
  }
}

}  // namespace ballast::opencl
