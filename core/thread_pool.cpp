#include "core/thread_pool.hpp"

#include <atomic>

#include "core/os/threads.hpp"

namespace ballast {

// Threads take the parts of a job one at a time. The job does not wait for a thread that starts late or never.
class ThreadPool::Job {
 public:
  Job(Index parts, const std::function<void(Index)>& work) : parts_(parts), work_(work), unfinished_(parts) {}

  void take_parts() {
    for (Index part = next_++; part < parts_; part = next_++) {
      work_(part);
      if (--unfinished_ > 0) continue;
      const std::lock_guard lock(mutex_);
      finished_.notify_one();
    }
  }

  // This is not std::atomic's own wait, because that spins and yields before it sleeps.
  void wait() {
    std::unique_lock lock(mutex_);
    finished_.wait(lock, [&] { return unfinished_ == 0; });
  }

 private:
  Index parts_;
  const std::function<void(Index)>& work_;
  std::atomic<Index> next_{0};
  std::atomic<Index> unfinished_;
  std::mutex mutex_;
  std::condition_variable finished_;
};

ThreadPool::~ThreadPool() {
  std::unique_lock lock(mutex_);
  stopping_ = true;
  lock.unlock();
  has_work_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

void ThreadPool::for_each(Index parts, const std::function<void(Index)>& work, Index parts_per_thread) noexcept {
  const Index helpers = std::min((parts - 1) / parts_per_thread, most_threads_ - 1);
  std::shared_ptr<Job> job;
  try {
    if (helpers > 0) offer(job = std::make_shared<Job>(parts, work), helpers);
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the caller does what no other thread takes.
  }
  if (!job) {
    for (Index part = 0; part < parts; ++part) work(part);
    return;
  }
  job->take_parts();
  job->wait();
  const std::lock_guard lock(mutex_);
  std::erase(jobs_, job);
}

void ThreadPool::offer(const std::shared_ptr<Job>& job, Index helpers) {
  std::unique_lock lock(mutex_);
  jobs_.push_back(job);
  if (!std::exchange(started_, true)) {
    threads_.reserve(most_threads_);
    while (std::ssize(threads_) + 1 < most_threads_) threads_.push_back(background_thread([this] { serve(); }));
  }
  const bool needs_all = helpers >= std::ssize(threads_);
  lock.unlock();
  if (needs_all) return has_work_.notify_all();
  for (Index woken = 0; woken < helpers; ++woken) has_work_.notify_one();
}

void ThreadPool::serve() {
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

}  // namespace ballast
