#include "core/os/process.hpp"

#include <crt_externs.h>
#include <libproc.h>
#include <sys/event.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cerrno>

#include "core/os/posix/flavour.hpp"
#include "core/os/threads.hpp"

namespace ballast {

std::string own_program() {
  std::array<char, PROC_PIDPATHINFO_MAXSIZE> path{};
  proc_pidpath(getpid(), path.data(), path.size());
  return path.data();
}

// Only a program can name `environ` here, and a library cannot.
char** posix::variables() { return *_NSGetEnviron(); }

void posix::end_with_parent() {
  background_thread([parent = getppid()] {
    struct kevent event {};
    EV_SET(&event, parent, EVFILT_PROC, EV_ADD, NOTE_EXIT, 0, nullptr);
    const int queue = kqueue();
    while (kevent(queue, &event, 1, &event, 1, nullptr) < 0 && errno == EINTR) continue;
    // The wait may also have failed for lack of a descriptor.
    if (queue >= 0 && ((event.flags & EV_ERROR) == 0 || event.data == ESRCH)) kill(getpid(), SIGKILL);
  }).detach();
}

void posix::forbid_core_file() {
  const rlimit none{};
  setrlimit(RLIMIT_CORE, &none);
}

}  // namespace ballast
