// A solver call needs several things that are slow to set up, so an engine keeps them between calls.
#pragma once

#include <map>
#include <optional>

#include "backends/opencl/driver/pinned_buffer.hpp"
#include "backends/opencl/driver/programs.hpp"
#include "backends/opencl/solvers/solver_ladder.hpp"

namespace ballast::opencl {

struct BuiltKernel {
  Program program;
  Programs::KernelLease kernel;
};
using BuiltKernels = std::map<std::string_view, BuiltKernel>;

// Holds the short vectors that are on their way to or from the device, in pinned memory.
class Mailbox {
 public:
  static constexpr Index capacity = Index{1} << 20;

  [[nodiscard]] bool has_room(Index bytes) const { return used_ + bytes <= capacity; }
  void* take(const Device& device, Index bytes);
  // The transfers must have ended.
  void clear() { used_ = 0; }

 private:
  std::optional<PinnedBuffer> memory_;
  Index used_ = 0;
};

// Holds results in host memory until they have been probed. Touching fresh pages takes longer than the download, so
// the memory serves the next call too.
class ResultRoom {
 public:
  // `slot` is that of a matrix among a call's operands. The view is valid until the next call for that slot.
  View take(std::size_t slot, Type type, Index rows, Index cols);
  // Frees the memory if it is enough for the program to miss.
  void trim() noexcept;

 private:
  struct Room {
    std::unique_ptr<std::byte[]> memory;
    Index bytes = 0;
  };
  std::array<Room, 4> rooms_;
};

// One call uses a kit at a time.
struct Kit {
  std::map<const Rung*, BuiltKernels> kernels;
  Mailbox mailbox;
  ResultRoom results;
};

}  // namespace ballast::opencl
