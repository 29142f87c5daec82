#include "backends/opencl/staging/pipeline/copy_team.hpp"

#include <atomic>

#include "core/call_facts.hpp"
#include "core/error.hpp"
#include "core/integers.hpp"
#include "core/layout.hpp"
#include "core/threads.hpp"

namespace ballast::opencl {
namespace {

constexpr int most_threads = 16;
constexpr Index part_bytes = Index{256} << 10;
// A thread takes about as long to wake as a part takes to copy, so one is woken only for this many.
constexpr Index parts_per_thread = 2;

}  // namespace

// One copy, in parts that threads claim one at a time. A thread that comes late, or never, is not waited for.
class CopyTeam::Job {
 public:
  Job(const View& from, const View& to, Index width)
      : from_(from), to_(to), width_(width), parts_(divide_up(from.cols, width)), unfinished_(parts_) {}

  [[nodiscard]] Index parts() const { return parts_; }

  void take_parts() {
    for (Index part = next_++; part < parts_; part = next_++) {
      copy_columns(from_, to_, {part * width_, std::min((part + 1) * width_, from_.cols)});
      if (--unfinished_ > 0) continue;
      const std::lock_guard lock(mutex_);
      finished_.notify_one();
    }
  }

  // Not std::atomic's own wait, which spins and yields before it sleeps.
  void wait() {
    std::unique_lock lock(mutex_);
    finished_.wait(lock, [&] { return unfinished_ == 0; });
  }

 private:
  View from_;
  View to_;
  Index width_;
  Index parts_;
  std::atomic<Index> next_{0};
  std::atomic<Index> unfinished_;
  std::mutex mutex_;
  std::condition_variable finished_;
};

CopyTeam::~CopyTeam() {
  std::unique_lock lock(mutex_);
  stopping_ = true;
  lock.unlock();
  has_work_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

void CopyTeam::copy(const View& from, const View& to) noexcept {
  if (runs_along_rows(from)) return copy(from.transposed(), to.transposed());
  const Index width = divide_up(part_bytes, from.rows * bytes_of(from.type));
  std::shared_ptr<Job> job;
  if (from.cols > parts_per_thread * width) guarded([&] { offer(job = std::make_shared<Job>(from, to, width)); });
  if (!job) return copy_columns(from, to, {0, from.cols});
  job->take_parts();
  job->wait();
  const std::lock_guard lock(mutex_);
  std::erase(jobs_, job);
}

void CopyTeam::offer(const std::shared_ptr<Job>& job) {
  std::unique_lock lock(mutex_);
  if (!std::exchange(started_, true)) start();
  jobs_.push_back(job);
  const Index helpers = (job->parts() - 1) / parts_per_thread;
  const bool needs_all = helpers >= std::ssize(threads_);
  lock.unlock();
  if (needs_all) return has_work_.notify_all();
  for (Index woken = 0; woken < helpers; ++woken) has_work_.notify_one();
}

void CopyTeam::start() noexcept {
  guarded([&] {
    const int count = std::min(usable_cores(), most_threads) - 1;
    threads_.reserve(count);
    while (std::ssize(threads_) < count) threads_.push_back(background_thread([this] { serve(); }));
  });
}

void CopyTeam::serve() {
  std::unique_lock lock(mutex_);
  for (;;) {
    has_work_.wait(lock, [&] { return stopping_ || !jobs_.empty(); });
    if (stopping_) return;
    const std::shared_ptr<Job> job = jobs_.front();
    lock.unlock();
    job->take_parts();
    lock.lock();
    std::erase(jobs_, job);
  }
}

}  // namespace ballast::opencl
