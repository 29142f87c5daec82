#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "backends/opencl/model/plan.hpp"
#include "core/settings.hpp"

namespace ballast::opencl {

// Keeps a self-check that has killed one process from killing the next, without a signal handler.
//
// A marker that is left behind says only that a check did not end: the cause may have been an interrupt, or another
// thread. So that check is rehearsed in a child process, and only the child's death counts against the parameters.
class CrashGuard {
 public:
  enum class Policy {
    protect,
    try_afresh,  // also rehearses the checks that are known to crash, and forgets them if they no longer do
    expendable,  // for a process whose parent expects crashes: it avoids the known ones, and leaves no markers
  };

  CrashGuard(const DeviceInfo& device, const Settings& settings);

  void set_policy(Policy policy) { policy_ = policy; }

  // Calls `check`, the self-check of `call` on `choice`. Throws a KernelFault instead if that could end the process.
  void run(const Call& call, const Choice& choice, const std::function<void()>& check);

 private:
  void settle(const std::filesystem::path& file, const std::filesystem::path& stem);
  [[nodiscard]] bool crashed_lately() const;
  void record_crash(const std::string& request, const std::string& reason, const std::filesystem::path& stem);

  const DeviceInfo& device_;
  const Settings& settings_;
  std::filesystem::path folder_;  // empty if there is no place for markers
  Policy policy_ = Policy::protect;
  bool wary_ = false;  // what has crashed one rung may crash the next, so every check is rehearsed first
};

}  // namespace ballast::opencl
