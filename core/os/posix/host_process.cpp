#include "core/os/host_process.hpp"

#include <locale.h>
#include <pthread.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <filesystem>
#include <mutex>
#include <set>
#include <string>

#include "core/error.hpp"
#include "core/os/library.hpp"
#include "core/os/posix/flavour.hpp"
#include "core/text.hpp"

// The C++ ABI defines these, but not every <cxxabi.h> declares them.
extern "C" int __cxa_atexit(void (*handler)(void*), void* argument, void* owner) noexcept;
extern "C" void __cxa_finalize(void* owner);

namespace ballast {
namespace {

std::atomic<pid_t> claimant{0};
std::atomic<bool> is_forked_child{false};
std::atomic<bool> is_ending{false};

// Exit handlers run newest first, and the driver may just have added its own. Ours must run before them all, so it is
// registered again. The only way to unregister the old one is to run it, and `is_renewing` makes that run do nothing.
void renew_exit_handler() {
  static thread_local bool is_renewing = false;
  void* const owner = &is_ending;
  is_renewing = true;
  ::__cxa_finalize(owner);
  is_renewing = false;
  ::__cxa_atexit(
      [](void*) {
        if (!is_renewing) is_ending = true;
      },
      nullptr, owner);
}

using Libraries = std::set<std::string>;

// Saves and restores the host's process-wide state: its signal handlers and locale. The host's other threads may change
// that state while a scope is open, so only changes that certainly come from the driver are undone.
class HostState {
 public:
  void open_scope() {
    const bool is_alone = posix::is_only_thread();
    const std::lock_guard lock(mutex_);
    if (open_scopes_ == 0) {
      locale_of_lone_thread_ = is_alone ? std::setlocale(LC_ALL, nullptr) : "";
      for (int number = 1; number < NSIG; ++number) sigaction(number, nullptr, &handlers_.at(number));
    }
    ++open_scopes_;
  }

  void close_scope() {
    const std::lock_guard lock(mutex_);
    --open_scopes_;
    for (int number = 1; number < NSIG; ++number) settle_handler(number);
    if (!locale_of_lone_thread_.empty() && locale_of_lone_thread_ != std::setlocale(LC_ALL, nullptr))
      std::setlocale(LC_ALL, locale_of_lone_thread_.c_str());
    if (open_scopes_ == 0) renew_exit_handler();
  }

  void add_driver_libraries(const Libraries& before_start) {
    const Libraries now = posix::loaded_libraries();
    const std::lock_guard lock(mutex_);
    std::ranges::set_difference(now, before_start, std::inserter(driver_libraries_, driver_libraries_.end()));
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
    const char* const library = file_containing(code);
    if (library == nullptr) return false;
    // A host that uses OpenCL itself has loaded the driver before us, and a driver may load its compiler late.
    constexpr std::array known{"libllvm",         "libclang",     "libpocl", "libopencl", "libintelocl",
                               "libcommon_clang", "libamd_comgr", "libigc",  "libigdfcl", "libnvidia-"};
    const std::string file = folded(std::filesystem::path(library).filename().string());
    return driver_libraries_.contains(library) ||
           std::ranges::any_of(known, [&](const char* name) { return file.starts_with(name); });
  }

  std::mutex mutex_;
  int open_scopes_ = 0;
  std::array<struct sigaction, NSIG> handlers_{};
  std::string locale_of_lone_thread_;  // This is empty if the host has other threads, which could set a locale.
  Libraries driver_libraries_;         // These were loaded while the driver started.
};

// The state is never destroyed. A child that was forked after claim_driver never uses it.
HostState& host_state() {
  static auto* const state = new HostState;
  return *state;
}

// This runs at load time, because a handler that is registered during another thread's fork misses that fork.
__attribute__((constructor)) void mark_forked_children() {
  pthread_atfork(nullptr, nullptr, [] { is_forked_child = claimant != 0; });
}

// Returns the signals that the host handles. Faults are left out, because a fault that is blocked kills the process.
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

bool threads_are_gone() noexcept { return is_forked_child; }

bool holds_loader_lock() noexcept { return false; }

void claim_driver() noexcept {
  // A fork that began before this library was loaded has missed our handler.
  const pid_t self = getpid();
  if (pid_t first = 0; !claimant.compare_exchange_strong(first, self) && first != self) is_forked_child = true;
}

DefaultFloatingPoint::DefaultFloatingPoint() {
  std::fegetenv(&previous_);
  std::fesetenv(FE_DFL_ENV);
}

DefaultFloatingPoint::~DefaultFloatingPoint() { std::fesetenv(&previous_); }

struct DriverScope::Saved {
  locale_t locale{};
  stack_t signal_stack{};
};

DriverScope::DriverScope() : saved_(std::make_unique<Saved>()) {
  claim_driver();
  static auto* const plain_locale = newlocale(LC_ALL_MASK, "C", nullptr);
  host_state().open_scope();
  saved_->locale = uselocale(plain_locale);
  sigaltstack(nullptr, &saved_->signal_stack);
}

DriverScope::~DriverScope() {
  sigaltstack(&saved_->signal_stack, nullptr);
  uselocale(saved_->locale);
  guarded([] { host_state().close_scope(); });
}

std::function<void()> in_this_threads_locale(std::function<void()> work) {
  return [work = std::move(work), locale = uselocale(nullptr)] {
    uselocale(locale);
    work();
  };
}

struct DriverStart::Saved {
  Libraries libraries;
  std::optional<DriverScope> scope;
  sigset_t mask{};
};

DriverStart::DriverStart() : saved_(std::make_unique<Saved>()) {
  claim_driver();
  saved_->libraries = posix::loaded_libraries();
  saved_->scope.emplace();
  const sigset_t handled = handled_signals();
  pthread_sigmask(SIG_BLOCK, &handled, &saved_->mask);
}

DriverStart::~DriverStart() {
  guarded([this] { host_state().add_driver_libraries(saved_->libraries); });
  saved_->scope.reset();
  pthread_sigmask(SIG_SETMASK, &saved_->mask, nullptr);
}

}  // namespace ballast
