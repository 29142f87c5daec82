#include "core/os/threads.hpp"

#include <pthread.h>
#include <sched.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <memory>

namespace ballast {

int usable_cores() {
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof(allowed), &allowed) == 0) return CPU_COUNT(&allowed);
  return std::max(static_cast<int>(std::thread::hardware_concurrency()), 1);
}

int limited_by_variables(int most, std::initializer_list<const char*> variables) {
  for (const char* variable : variables) {
    const char* const value = std::getenv(variable);
    if (const int limit = value != nullptr ? std::atoi(value) : 0; limit > 0) return std::min(limit, most);
  }
  return most;
}

std::thread background_thread(std::function<void()> work) {
  sigset_t blocked;
  sigfillset(&blocked);
  // These stay unblocked, because a host may page its matrices in from a fault handler.
  for (const int fault : {SIGSEGV, SIGBUS}) sigdelset(&blocked, fault);
  sigset_t previous;
  pthread_sigmask(SIG_SETMASK, &blocked, &previous);
  const auto restore = [](sigset_t* mask) { pthread_sigmask(SIG_SETMASK, mask, nullptr); };
  const std::unique_ptr<sigset_t, decltype(restore)> restorer(&previous);
  return std::thread(std::move(work));
}

}  // namespace ballast
