#pragma once

#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "ballast/view.hpp"

namespace ballast {

// Shares out work among host threads, which start at their first use. A waiting thread sleeps, and must not spin or
// yield: the idle threads of a CPU BLAS spin, and a thread that yields to them loses a whole time slice.
class ThreadPool {
 public:
  // The caller of `for_each` counts as one of the threads.
  explicit ThreadPool(Index most_threads) : most_threads_(most_threads) {}
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool();

  // Calls `work` with each number below `parts`, and wakes a thread for every `parts_per_thread` of them. The caller
  // works too, and alone if no thread can start. Any number of threads may call this at once. `work` must not throw.
  void for_each(Index parts, const std::function<void(Index)>& work, Index parts_per_thread = 1) noexcept;

 private:
  class Job;

  void offer(const std::shared_ptr<Job>& job, Index helpers);
  void serve();

  Index most_threads_;
  std::mutex mutex_;
  std::condition_variable has_work_;
  std::vector<std::shared_ptr<Job>> jobs_;  // These may have parts that no thread has taken.
  bool started_ = false;
  bool stopping_ = false;
  std::vector<std::thread> threads_;
};

}  // namespace ballast
