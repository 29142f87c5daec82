// A driver in someone else's process: what it must not change, and when it can no longer be used.
#pragma once

#include <cfenv>
#include <optional>
#include <string_view>

namespace ballast::opencl {

// Why the driver must not be called: this is a forked child, or the process is ending. Takes no lock.
std::optional<std::string_view> driver_is_gone() noexcept;

// Surrounds starting the driver and building or first running kernels. Afterwards the host has its signal handlers,
// locale and floating-point state back; meanwhile the default floating-point mode holds, for the driver's new threads
// too.
class DriverScope {
 public:
  DriverScope();
  DriverScope(const DriverScope&) = delete;
  DriverScope& operator=(const DriverScope&) = delete;
  ~DriverScope();

 private:
  std::fenv_t floating_point_{};
};

}  // namespace ballast::opencl
