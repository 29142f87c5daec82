#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

#include "ballast/view.hpp"

namespace ballast::opencl {

// Threads that share a copy between host matrices: one alone moves a fifth of what the memory can.
class CopyTeam {
 public:
  CopyTeam() = default;
  CopyTeam(const CopyTeam&) = delete;
  CopyTeam& operator=(const CopyTeam&) = delete;
  ~CopyTeam();

  // As copy_stored. The caller works too, and alone if no thread can be started.
  void copy(const View& from, const View& to) noexcept;

 private:
  void start() noexcept;
  void serve();
  void take_parts();

  // These three change only while no part is unfinished.
  View from_;
  View to_;
  Index part_width_ = 0;
  std::atomic<Index> unclaimed_parts_{0};
  std::atomic<Index> unfinished_parts_{0};
  std::mutex mutex_;
  std::condition_variable has_work_;
  bool started_ = false;
  bool stopping_ = false;
  std::vector<std::thread> threads_;
};

}  // namespace ballast::opencl
