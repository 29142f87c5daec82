#include "backends/opencl/pipeline/copy_team.hpp"

#include <pthread.h>
#include <sched.h>

#include <csignal>

#include "backends/opencl/plan/launch.hpp"
#include "backends/opencl/transfer/layout.hpp"
#include "support/call_facts.hpp"

namespace ballast::opencl {
namespace {

constexpr int most_threads = 16;
constexpr Index part_bytes = Index{512} << 10;

// Those that the process is bound to, which for an MPI rank are its own share.
int usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof(cores), &cores) == 0 ? CPU_COUNT(&cores) : most_threads;
}

}  // namespace

CopyTeam::~CopyTeam() {
  std::unique_lock lock(mutex_);
  stopping_ = true;
  lock.unlock();
  has_work_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

void CopyTeam::start() noexcept {
  // Threads inherit this mask, so the host's signals keep going to its own threads.
  sigset_t blocked;
  sigset_t previous;
  sigfillset(&blocked);
  for (const int fault : {SIGSEGV, SIGBUS}) sigdelset(&blocked, fault);
  pthread_sigmask(SIG_SETMASK, &blocked, &previous);
  guarded([&] {
    while (std::ssize(threads_) + 1 < std::min(usable_cores(), most_threads))
      threads_.emplace_back(&CopyTeam::serve, this);
  });
  pthread_sigmask(SIG_SETMASK, &previous, nullptr);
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
