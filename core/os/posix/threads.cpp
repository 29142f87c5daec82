#include "core/os/threads.hpp"

#include <pthread.h>

#include <csignal>
#include <memory>

namespace ballast {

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
