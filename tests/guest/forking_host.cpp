// A host that forks while another thread holds each of the locks that Ballast takes in its first call. A fork at a
// random time seldom falls there.
#include <dlfcn.h>
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <cstdio>
#include <map>
#include <semaphore>
#include <set>
#include <string_view>
#include <thread>
#include <utility>

#include "tests/guest/door.hpp"

namespace ballast::test {
namespace {

thread_local bool is_watched = false;
std::counting_semaphore<> fork_wanted{0}, fork_made{0};
std::atomic<const void*> latest_taker{nullptr};  // This is null once the call has ended.

bool is_in_ballast(const void* code) {
  Dl_info found{};
  return dladdr(code, &found) != 0 && std::string_view(found.dli_fname).starts_with(BALLAST_BUILD_DIR "/lib/");
}

void hold_for_a_fork(const void* taker, const void* lock) {
  if (!is_watched) return;
  is_watched = false;
  // Some locks are reached from several places, and some places reach several locks.
  static std::set<const void*> takers, locks;
  const bool is_new_taker = takers.insert(taker).second;
  if (is_in_ballast(taker) && (locks.insert(lock).second || is_new_taker)) {
    while (fork_made.try_acquire()) continue;
    latest_taker = taker;
    fork_wanted.release();
    // A fork handler may be waiting for this very lock.
    fork_made.try_acquire_for(std::chrono::milliseconds(50));
  }
  is_watched = true;
}

std::string place_of(const void* code) {
  Dl_info found{};
  dladdr(code, &found);
  const auto offset = static_cast<const char*>(code) - static_cast<const char*>(found.dli_fbase);
  return std::string(found.dli_fname) + " at byte " + std::to_string(offset);
}

void fork_under_each_lock() {
  const Door door;
  const std::jthread first([&] {
    is_watched = true;
    door.multiply();
    is_watched = false;
    latest_taker = nullptr;
    fork_wanted.release();
  });
  std::map<pid_t, const void*> children;
  for (fork_wanted.acquire(); const void* const taker = latest_taker; fork_wanted.acquire()) {
    const pid_t child = fork();
    if (child == 0) {
      alarm(60);
      door.multiply();
      _exit(0);
    }
    children.emplace(child, taker);
    fork_made.release();
  }
  for (const auto& [child, taker] : children) {
    int status = -1;
    demand(waitpid(child, &status, 0) == child && status == 0,
           "the child ends well after a lock in " + place_of(taker));
  }
  std::printf("%zu\n", children.size());
}

// Finds the function that ours hides. It has no static variable, since that would take a lock.
template <class Function>
Function* hidden(std::atomic<Function*>& known, const char* name) {
  if (known == nullptr) known = reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
  return known;
}

std::atomic<int (*)(pthread_mutex_t*)> real_lock{nullptr};
std::atomic<int (*)(void*)> real_guard{nullptr};

}  // namespace

extern "C" [[gnu::visibility("default")]] int lock_and_hold(pthread_mutex_t* mutex) __asm__("pthread_mutex_lock");
int lock_and_hold(pthread_mutex_t* mutex) {
  const int result = hidden(real_lock, "pthread_mutex_lock")(mutex);
  hold_for_a_fork(__builtin_return_address(0), mutex);
  return result;
}

// The compiler takes this lock while it initialises a function's static variable.
extern "C" [[gnu::visibility("default")]] int guard_and_hold(void* guard) __asm__("__cxa_guard_acquire");
int guard_and_hold(void* guard) {
  const int is_first = hidden(real_guard, "__cxa_guard_acquire")(guard);
  if (is_first != 0) hold_for_a_fork(__builtin_return_address(0), guard);
  return is_first;
}

}  // namespace ballast::test

int main(int count, char** arguments) {
  using namespace ballast::test;
  return run_scenario({arguments + 1, arguments + count}, {{"fork-under-each-lock", fork_under_each_lock}});
}
