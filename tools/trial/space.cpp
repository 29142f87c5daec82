#include "tools/trial/space.hpp"

#include <cstring>
#include <new>

#include "core/error.hpp"

namespace ballast::tools {

constexpr std::align_val_t cache_line{64};

void Space::reserve(std::size_t slot, Index bytes) {
  if (bytes <= sizes_.at(slot)) return;
  if (std::exchange(sizes_[slot], 0) != 0) release(buffers_[slot]);
  buffers_[slot] = allocate(bytes);
  sizes_[slot] = bytes;
}

void Space::release_all() {
  for (std::size_t slot = 0; slot < buffers_.size(); ++slot) {
    if (sizes_[slot] != 0) release(buffers_[slot]);
  }
}

void HostSpace::write(void* buffer, Index offset, std::span<const std::byte> bytes) {
  std::memcpy(static_cast<std::byte*>(buffer) + offset, bytes.data(), bytes.size());
}

void HostSpace::read(void* buffer, Index offset, std::span<std::byte> bytes) {
  std::memcpy(bytes.data(), static_cast<std::byte*>(buffer) + offset, bytes.size());
}

void HostSpace::repeat(void* buffer, Index offset, Index bytes) {
  std::memcpy(static_cast<std::byte*>(buffer) + offset, buffer, bytes);
}

void* HostSpace::allocate(Index bytes) {
  void* buffer = ::operator new(bytes, cache_line, std::nothrow);
  if (buffer == nullptr) throw Error(Status::failed, "cannot allocate {} bytes of host memory", bytes);
  return buffer;
}

void HostSpace::release(void* buffer) { ::operator delete(buffer, cache_line); }

}  // namespace ballast::tools
