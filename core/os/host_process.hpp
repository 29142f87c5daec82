// An OpenCL driver runs inside the host program's process. This header protects the host's state from the driver, and
// says when the driver can no longer be used.
#pragma once

#include <cfenv>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>

namespace ballast {

// Returns why the driver must not be called, if this is a forked child or the process is exiting. Neither this function
// nor the next two take a lock.
std::optional<std::string_view> driver_is_gone() noexcept;
bool was_forked() noexcept;
// Returns whether the other threads have vanished, perhaps with a lock held. That is so in a child that was forked
// after claim_driver, and on Windows while the libraries of an ending process are shut down.
bool threads_are_gone() noexcept;
// Returns whether Windows is running a DLL's constructors or destructors on this thread. No other thread can start or
// end until they return.
bool holds_loader_lock() noexcept;
// Marks the driver as in use. A child that is forked afterwards would lack the driver's threads, so it avoids both the
// driver and our locks around it. Call this before taking such a lock, and then ask driver_is_gone.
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
  [[maybe_unused]] unsigned previous_sse_ = 0;  // Only Windows needs this.
};

// Hold one while building kernels or running them for the first time. Meanwhile this thread has the C locale and the
// default floating-point mode, which new threads inherit. The destructor restores the host's signal handlers and signal
// stack, and also its locale if the host has no other thread. On Windows it restores the filter for unhandled
// exceptions.
class DriverScope {
 public:
  DriverScope();
  DriverScope(const DriverScope&) = delete;
  DriverScope& operator=(const DriverScope&) = delete;
  ~DriverScope();

 private:
  struct Saved;

  DefaultFloatingPoint floating_point_;
  std::unique_ptr<Saved> saved_;
};

// Wraps `work` so that another thread runs it in the locale that this thread has now.
std::function<void()> in_this_threads_locale(std::function<void()> work);

// Hold one while starting the driver, which then installs its signal handlers. A signal that the host handles is
// blocked until the host's handler is restored, and is never delivered to the driver's new threads.
class DriverStart {
 public:
  DriverStart();
  DriverStart(const DriverStart&) = delete;
  DriverStart& operator=(const DriverStart&) = delete;
  ~DriverStart();

 private:
  struct Saved;

  std::unique_ptr<Saved> saved_;
};

}  // namespace ballast
