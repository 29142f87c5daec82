#include "backends/opencl/solvers/kit.hpp"

#include "core/os/headroom.hpp"

namespace ballast::opencl {

void* Mailbox::take(const Device& device, Index bytes) {
  constexpr Index alignment = 64;
  if (!memory_) memory_.emplace(device.context, device.handle, capacity);
  return static_cast<std::byte*>(memory_->address()) + std::exchange(used_, round_up(used_ + bytes, alignment));
}

View ResultRoom::take(std::size_t slot, Type type, Index rows, Index cols) {
  const Index leading = std::max<Index>(rows, 1), bytes = leading * cols * bytes_of(type);
  Room& room = rooms_.at(slot);
  if (room.bytes < bytes) {
    room = {};
    room = {std::make_unique_for_overwrite<std::byte[]>(bytes), bytes};
  }
  return dense_view(type, Memory::host, room.memory.get(), rows, cols, leading);
}

void ResultRoom::trim() noexcept {
  static const Index most_bytes = physical_memory_bytes() / 32;
  Index total = 0;
  for (const Room& room : rooms_) total += room.bytes;
  if (total > most_bytes) rooms_ = {};
}

}  // namespace ballast::opencl
