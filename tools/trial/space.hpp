#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "ballast/view.hpp"

namespace ballast::tools {

// Holds one buffer for each of a, b and c. They are host pointers, cl_mem handles or CUDA addresses.
using Buffers = std::array<void*, 3>;

// A space is the memory (host, OpenCL or CUDA) that holds the operands of timed calls. Its three buffers only grow, and
// are reused from one problem to the next.
class Space {
 public:
  Space() = default;
  Space(const Space&) = delete;
  Space& operator=(const Space&) = delete;
  virtual ~Space() = default;

  [[nodiscard]] const Buffers& buffers() const { return buffers_; }
  void reserve(std::size_t slot, Index bytes);

  // Offsets and sizes are in bytes. `write` and `read` wait for the transfer.
  virtual void write(void* buffer, Index offset, std::span<const std::byte> bytes) = 0;
  virtual void read(void* buffer, Index offset, std::span<std::byte> bytes) = 0;
  // Copies the start of a buffer to a later part of it.
  virtual void repeat(void* buffer, Index offset, Index bytes) = 0;
  // Waits for all work on the buffers.
  virtual void finish() = 0;

 protected:
  // Each derived class's destructor must call this, because `release` is virtual.
  void release_all();

 private:
  virtual void* allocate(Index bytes) = 0;
  virtual void release(void* buffer) = 0;

  Buffers buffers_{};
  std::array<Index, 3> sizes_{};
};

class HostSpace final : public Space {
 public:
  ~HostSpace() override { release_all(); }

  void write(void* buffer, Index offset, std::span<const std::byte> bytes) override;
  void read(void* buffer, Index offset, std::span<std::byte> bytes) override;
  void repeat(void* buffer, Index offset, Index bytes) override;
  void finish() override {}

 private:
  void* allocate(Index bytes) override;
  void release(void* buffer) override;
};

}  // namespace ballast::tools
