#include "backends/opencl/pipeline/copy_team.hpp"

#include <chrono>

#include "support/call_facts.hpp"
#include "support/error.hpp"
#include "support/integers.hpp"
#include "support/layout.hpp"
#include "support/threads.hpp"

namespace ballast::opencl {
namespace {

constexpr int most_threads = 16;
constexpr Index part_bytes = Index{256} << 10;
// Waking the team takes a good part of the time that a block does, and the next block is seldom far behind.
constexpr std::chrono::microseconds stay_awake{700};

}  // namespace

CopyTeam::~CopyTeam() {
  std::unique_lock lock(mutex_);
  stopping_ = true;
  lock.unlock();
  has_work_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

void CopyTeam::start() noexcept {
  guarded([&] {
    const int count = std::min(usable_cores(), most_threads) - 1;
    threads_.reserve(count);
    while (std::ssize(threads_) < count) threads_.push_back(background_thread([this] { serve(); }));
  });
}

void CopyTeam::copy(const View& from, const View& to) noexcept {
  if (runs_along_rows(from)) return copy(from.transposed(), to.transposed());
  const Index width = divide_up(part_bytes, from.rows * bytes_of(from.type));
  if (from.cols <= width) return copy_columns(from, to, {0, from.cols});
  if (!std::exchange(started_, true)) start();

  from_ = from;
  to_ = to;
  part_width_ = width;
  unfinished_parts_ = divide_up(from.cols, width);
  {
    const std::lock_guard lock(mutex_);
    unclaimed_parts_ = unfinished_parts_.load();
  }
  has_work_.notify_all();
  take_parts();
  while (unfinished_parts_ > 0) std::this_thread::yield();
}

void CopyTeam::serve() {
  for (;;) {
    take_parts();
    const auto bedtime = std::chrono::steady_clock::now() + stay_awake;
    while (unclaimed_parts_ == 0 && std::chrono::steady_clock::now() < bedtime) std::this_thread::yield();
    if (unclaimed_parts_ > 0) continue;
    std::unique_lock lock(mutex_);
    has_work_.wait(lock, [&] { return stopping_ || unclaimed_parts_ > 0; });
    if (stopping_) return;
  }
}

void CopyTeam::take_parts() {
  for (Index left = unclaimed_parts_; left > 0; left = unclaimed_parts_) {
    if (!unclaimed_parts_.compare_exchange_weak(left, left - 1)) continue;
    copy_columns(from_, to_, {(left - 1) * part_width_, std::min(left * part_width_, from_.cols)});
    --unfinished_parts_;
  }
}

}  // namespace ballast::opencl
