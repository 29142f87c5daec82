#include "backends/opencl/pipeline/copy_team.hpp"

#include "backends/opencl/plan/launch.hpp"
#include "backends/opencl/transfer/layout.hpp"
#include "support/call_facts.hpp"
#include "support/threads.hpp"

namespace ballast::opencl {
namespace {

constexpr int most_threads = 16;
constexpr Index part_bytes = Index{512} << 10;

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

  std::unique_lock lock(mutex_);
  from_ = from;
  to_ = to;
  part_width_ = width;
  next_column_ = 0;
  has_work_.notify_all();
  take_parts(lock);
  is_done_.wait(lock, [&] { return parts_under_way_ == 0; });
}

void CopyTeam::serve() {
  std::unique_lock lock(mutex_);
  while (!stopping_) {
    take_parts(lock);
    has_work_.wait(lock, [&] { return stopping_ || next_column_ < from_.cols; });
  }
}

void CopyTeam::take_parts(std::unique_lock<std::mutex>& lock) {
  while (next_column_ < from_.cols) {
    const Range columns{next_column_, std::min(next_column_ + part_width_, from_.cols)};
    next_column_ = columns.end;
    ++parts_under_way_;
    lock.unlock();
    copy_columns(from_, to_, columns);
    lock.lock();
    if (--parts_under_way_ == 0) is_done_.notify_one();
  }
}

}  // namespace ballast::opencl
