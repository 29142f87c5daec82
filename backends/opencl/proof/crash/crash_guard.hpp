#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "backends/opencl/model/plan.hpp"
#include "core/settings.hpp"

namespace ballast::opencl {

// Identifies one self-check.
struct CheckSubject {
  std::string_view family;  // This is a family's name, or `solver_subject`.
  Type type;
  std::string parameters;
  std::string request;  // This control request repeats the check. Its first key is "call".
};
inline constexpr std::string_view solver_subject = "solver";

CheckSubject subject_of(const Call& call, const Choice& choice);

// Keeps a self-check that has killed one process from killing the next, without a signal handler.
//
// A marker file exists while a check runs. One that is left behind shows only that the check did not end: the cause may
// have been an interrupt, or another thread. So that check is rehearsed, that is, run first in a child process, and the
// parameters are blamed only if the child dies.
class CrashGuard {
 public:
  enum class Policy {
    protect,
    try_afresh,  // This also rehearses the checks that are known to crash, and forgets those that no longer do.
    expendable,  // This is for a process whose parent expects crashes. It skips known ones and leaves no markers.
  };

  CrashGuard(const DeviceInfo& device, const Settings& settings);

  void set_policy(Policy policy) { policy_ = policy; }

  // Calls `check`, the self-check of `subject`. Throws a KernelFault instead if that could end the process, and
  // Hang if the check does not end.
  void run(const CheckSubject& subject, const std::function<void()>& check);

 private:
  void settle(const std::filesystem::path& file, const std::filesystem::path& stem);
  [[nodiscard]] bool crashed_lately() const;
  void record_crash(const std::string& request, const std::string& reason, const std::filesystem::path& stem);

  const DeviceInfo& device_;
  const Settings& settings_;
  std::filesystem::path folder_;  // This is empty if markers cannot be stored.
  Policy policy_ = Policy::protect;
  bool wary_ = false;  // This is set after a crash. The next rung may crash too, so every check is then rehearsed.
};

}  // namespace ballast::opencl
