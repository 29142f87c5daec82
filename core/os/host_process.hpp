// A driver in someone else's process: what it must not change, and when it can no longer be used.
#pragma once

#include <cfenv>
#include <clocale>
#include <csignal>
#include <optional>
#include <set>
#include <string>
#include <string_view>

namespace ballast {

// Why the driver must not be called: this is a forked child, or the process is ending. Neither takes a lock.
std::optional<std::string_view> driver_is_gone() noexcept;
bool was_forked() noexcept;
// From now on a forked child keeps off the driver, whose threads it would lack, and so off our locks around the driver.
void claim_driver() noexcept;

// Rounds to nearest, keeps subnormals and traps nothing. Afterwards the thread has its mode and flags back.
class DefaultFloatingPoint {
 public:
  DefaultFloatingPoint();
  DefaultFloatingPoint(const DefaultFloatingPoint&) = delete;
  DefaultFloatingPoint& operator=(const DefaultFloatingPoint&) = delete;
  ~DefaultFloatingPoint();

 private:
  std::fenv_t previous_{};
};

// Surrounds building or first running kernels. Afterwards the host has its signal handlers and signal stack
// back, and its locale if it has no other thread. Meanwhile this thread has the C locale and the default floating-point
// mode, which new threads inherit.
class DriverScope {
 public:
  DriverScope();
  DriverScope(const DriverScope&) = delete;
  DriverScope& operator=(const DriverScope&) = delete;
  ~DriverScope();

 private:
  DefaultFloatingPoint floating_point_;
  locale_t locale_{};
  stack_t signal_stack_{};
};

// Surrounds starting the driver, which is when it installs its handlers. A signal that the host handles waits until the
// host's handler is back, and is never delivered to the driver's new threads.
class DriverStart {
 public:
  DriverStart();
  DriverStart(const DriverStart&) = delete;
  DriverStart& operator=(const DriverStart&) = delete;
  ~DriverStart();

 private:
  std::set<std::string> libraries_before_;
  std::optional<DriverScope> scope_;
  sigset_t previous_mask_{};
};

}  // namespace ballast
