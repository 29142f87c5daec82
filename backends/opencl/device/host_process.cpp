#include "backends/opencl/device/host_process.hpp"

#include <pthread.h>

#include <array>
#include <atomic>
#include <clocale>
#include <csignal>
#include <cstdlib>
#include <mutex>
#include <string>

namespace ballast::opencl {
namespace {

std::atomic<const char*> reason_driver_is_gone{nullptr};

// Shared by all threads: the first scope to open saves it, and the last to close puts it back.
struct HostState {
  std::mutex mutex;
  int open_scopes = 0;
  std::array<struct sigaction, NSIG> handlers{};
  std::string locale;

  void save() {
    for (int number = 1; number < NSIG; ++number) sigaction(number, nullptr, &handlers.at(number));
    locale = std::setlocale(LC_ALL, nullptr);
  }

  void restore() {
    for (int number = 1; number < NSIG; ++number) {
      struct sigaction now {};
      const bool changed = sigaction(number, nullptr, &now) == 0 && now.sa_handler != handlers[number].sa_handler;
      if (changed) sigaction(number, &handlers[number], nullptr);
    }
    if (locale != std::setlocale(LC_ALL, nullptr)) std::setlocale(LC_ALL, locale.c_str());
  }
};

HostState& host_state() {
  static HostState* const state = [] {
    // The driver's threads do not exist in a child, so its first kernel would hang.
    pthread_atfork(nullptr, nullptr, [] {
      reason_driver_is_gone = "OpenCL cannot be used in a process that was forked after it started";
    });
    return new HostState;
  }();
  return *state;
}

}  // namespace

std::optional<std::string_view> driver_is_gone() noexcept {
  const char* reason = reason_driver_is_gone.load();
  return reason != nullptr ? std::optional<std::string_view>(reason) : std::nullopt;
}

DriverScope::DriverScope() {
  HostState& state = host_state();
  const std::lock_guard lock(state.mutex);
  if (state.open_scopes == 0) state.save();
  ++state.open_scopes;
  std::fegetenv(&floating_point_);
  std::fesetenv(FE_DFL_ENV);
}

DriverScope::~DriverScope() {
  std::fesetenv(&floating_point_);
  HostState& state = host_state();
  const std::lock_guard lock(state.mutex);
  if (--state.open_scopes > 0) return;
  state.restore();
  // Exit handlers run newest first, and the driver may just have added its own. Ours must come before them all.
  std::atexit([] { reason_driver_is_gone = "OpenCL cannot be used while the process is ending"; });
}

}  // namespace ballast::opencl
