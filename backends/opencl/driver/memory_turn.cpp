#include "backends/opencl/driver/memory_turn.hpp"

#include <utility>

namespace ballast::opencl {

MemoryTurn::MemoryTurn(Order& order) : order_(order) {
  std::unique_lock lock(order_.mutex_);
  order_.changed_.wait(lock, [&] { return order_.wanting_all_ == 0; });
  ++order_.running_;
}

MemoryTurn::~MemoryTurn() {
  const std::lock_guard lock(order_.mutex_);
  if (alone_) --order_.wanting_all_;
  if (--order_.running_ == 0) order_.changed_.notify_all();
}

bool MemoryTurn::go_alone() {
  if (std::exchange(alone_, true)) return false;
  std::unique_lock lock(order_.mutex_);
  ++order_.wanting_all_;
  --order_.running_;
  order_.changed_.wait(lock, [&] { return order_.running_ == 0; });
  ++order_.running_;
  return true;
}

}  // namespace ballast::opencl
