#pragma once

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
  void take_parts(std::unique_lock<std::mutex>& lock);

  std::mutex mutex_;
  std::condition_variable has_work_;
  std::condition_variable is_done_;
  View from_;
  View to_;
  Index part_width_ = 0;
  Index next_column_ = 0;
  int parts_under_way_ = 0;
  bool started_ = false;
  bool stopping_ = false;
  std::vector<std::thread> threads_;
};

}  // namespace ballast::opencl
