#pragma once

#include <condition_variable>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "ballast/view.hpp"

namespace ballast::opencl {

// Threads that share a copy between host matrices: one alone moves a fifth of what the memory can. They sleep whenever
// there is nothing to copy, since the host's own threads may want the cores.
class CopyTeam {
 public:
  CopyTeam() = default;
  CopyTeam(const CopyTeam&) = delete;
  CopyTeam& operator=(const CopyTeam&) = delete;
  ~CopyTeam();

  // As copy_stored, from any number of threads. The caller works too, and alone if no thread can be started.
  void copy(const View& from, const View& to) noexcept;

 private:
  class Job;

  void offer(const std::shared_ptr<Job>& job);
  void start() noexcept;
  void serve();

  std::mutex mutex_;
  std::condition_variable has_work_;
  std::vector<std::shared_ptr<Job>> jobs_;  // those that may have unclaimed parts
  bool started_ = false;
  bool stopping_ = false;
  std::vector<std::thread> threads_;
};

}  // namespace ballast::opencl
