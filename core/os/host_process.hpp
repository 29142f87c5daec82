// An OpenCL driver runs inside the host program's process. This header protects the host's state from the driver, and
// says when the driver can no longer be used.
#pragma once

#include <cfenv>
#include <clocale>
#include <csignal>
#include <optional>
#include <set>
#include <string>
#include <string_view>

namespace ballast {

// Returns why the driver must not be called, if this is a forked child or the process is exiting. Neither this function
// nor the next takes a lock.
std::optional<std::string_view> driver_is_gone() noexcept;
bool was_forked() noexcept;
// Marks the driver as in use. A child that is forked afterwards would lack the driver's threads, so it avoids both the
// driver and our locks around it.
void claim_driver() noexcept;

// Sets the default floating-point environment: round to nearest, keep subnormals and trap nothing. The destructor
// restores the thread's mode and flags.
class DefaultFloatingPoint {
 public:
  DefaultFloatingPoint();
  DefaultFloatingPoint(const DefaultFloatingPoint&) = delete;
  DefaultFloatingPoint& operator=(const DefaultFloatingPoint&) = delete;
  ~DefaultFloatingPoint();

 private:
  std::fenv_t previous_{};
};

// Hold one while building kernels or running them for the first time. Meanwhile this thread has the C locale and the
// default floating-point mode, which new threads inherit. The destructor restores the host's signal handlers and signal
// stack, and also its locale if the host has no other thread.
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

// Hold one while starting the driver, which then installs its signal handlers. A signal that the host handles is
// blocked until the host's handler is restored, and is never delivered to the driver's new threads.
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
