#include "backends/opencl/device/host_process.hpp"

#include <dlfcn.h>
#include <link.h>
#include <pthread.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdlib>
#include <filesystem>
#include <mutex>
#include <set>
#include <string>

#include "support/error.hpp"
#include "support/text.hpp"

namespace ballast::opencl {
namespace {

std::atomic<bool> is_forked_child{false};
std::atomic<bool> is_ending{false};

using Libraries = std::set<std::string>;

Libraries loaded_libraries() {
  Libraries names;
  dl_iterate_phdr(
      [](dl_phdr_info* library, std::size_t, void* found) {
        return guarded([&] { static_cast<Libraries*>(found)->insert(library->dlpi_name); });
      },
      &names);
  return names;
}

// What the host has set for the whole process. Its other threads may go on setting handlers while a scope is open, so a
// handler is taken out only if its code is the driver's.
class HostState {
 public:
  void open_scope() {
    const std::lock_guard lock(mutex_);
    if (open_scopes_ == 0) {
      libraries_at_opening_ = loaded_libraries();
      locale_ = std::setlocale(LC_ALL, nullptr);
      for (int number = 1; number < NSIG; ++number) sigaction(number, nullptr, &handlers_.at(number));
    }
    ++open_scopes_;
  }

  void close_scope() {
    const std::lock_guard lock(mutex_);
    --open_scopes_;
    for (const std::string& name : loaded_libraries()) {
      if (!libraries_at_opening_.contains(name)) driver_libraries_.insert(name);
    }
    for (int number = 1; number < NSIG; ++number) settle_handler(number);
    if (locale_ != std::setlocale(LC_ALL, nullptr)) std::setlocale(LC_ALL, locale_.c_str());
    // Exit handlers run newest first, and the driver may just have added its own. Ours must come before them all.
    if (open_scopes_ == 0) std::atexit([] { is_ending = true; });
  }

 private:
  void settle_handler(int number) {
    struct sigaction now {};
    struct sigaction& hosts = handlers_.at(number);
    if (sigaction(number, nullptr, &now) != 0) return;
    if (now.sa_handler != hosts.sa_handler && is_drivers(reinterpret_cast<void*>(now.sa_handler))) {
      sigaction(number, &hosts, nullptr);
    } else {
      hosts = now;
    }
  }

  bool is_drivers(void* code) const {
    Dl_info place{};
    if (dladdr(code, &place) == 0) return false;
    // A host that uses OpenCL itself has loaded the driver before us.
    constexpr std::array known{"libllvm", "libclang", "libpocl", "libopencl", "libintelocl", "libamd_comgr", "libigc"};
    const std::string file = folded(std::filesystem::path(place.dli_fname).filename().string());
    return driver_libraries_.contains(place.dli_fname) ||
           std::ranges::any_of(known, [&](const char* name) { return file.starts_with(name); });
  }

  std::mutex mutex_;
  int open_scopes_ = 0;
  std::array<struct sigaction, NSIG> handlers_{};
  std::string locale_;
  Libraries libraries_at_opening_;
  Libraries driver_libraries_;  // those that were loaded while a scope was open
};

HostState& host_state() {
  static HostState* const state = [] {
    // The driver's threads do not exist in a child, so its first kernel would hang.
    pthread_atfork(nullptr, nullptr, [] { is_forked_child = true; });
    return new HostState;
  }();
  return *state;
}

// Faults are left out: to block one kills the process.
sigset_t handled_signals() {
  sigset_t handled;
  sigemptyset(&handled);
  for (int number = 1; number < NSIG; ++number) {
    struct sigaction action {};
    if (sigaction(number, nullptr, &action) == 0 && action.sa_handler != SIG_DFL && action.sa_handler != SIG_IGN)
      sigaddset(&handled, number);
  }
  for (const int fault : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS, SIGABRT}) sigdelset(&handled, fault);
  return handled;
}

}  // namespace

std::optional<std::string_view> driver_is_gone() noexcept {
  if (is_forked_child) return "OpenCL cannot be used in a process that was forked after it started";
  if (is_ending) return "OpenCL cannot be used while the process is ending";
  return std::nullopt;
}

bool was_forked() noexcept { return is_forked_child; }

DefaultFloatingPoint::DefaultFloatingPoint() {
  std::fegetenv(&previous_);
  std::fesetenv(FE_DFL_ENV);
}

DefaultFloatingPoint::~DefaultFloatingPoint() { std::fesetenv(&previous_); }

DriverScope::DriverScope() {
  static auto* const plain_locale = newlocale(LC_ALL_MASK, "C", nullptr);
  host_state().open_scope();
  locale_ = uselocale(plain_locale);
  sigaltstack(nullptr, &signal_stack_);
}

DriverScope::~DriverScope() {
  sigaltstack(&signal_stack_, nullptr);
  uselocale(locale_);
  guarded([] { host_state().close_scope(); });
}

DriverStart::DriverStart() : scope_(std::in_place) {
  const sigset_t handled = handled_signals();
  pthread_sigmask(SIG_BLOCK, &handled, &previous_mask_);
}

DriverStart::~DriverStart() {
  scope_.reset();
  pthread_sigmask(SIG_SETMASK, &previous_mask_, nullptr);
}

}  // namespace ballast::opencl
