#include "core/os/headroom.hpp"

#include <fcntl.h>
#include <pthread.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <climits>
#include <future>
#include <vector>

#include "core/error.hpp"
#include "core/os/posix/flavour.hpp"
#include "core/os/threads.hpp"

namespace ballast {
namespace {

constexpr int mib_bits = 20;

rlim_t soft_limit(int resource) {
  rlimit limit{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(resource, &limit);
  return limit.rlim_cur;
}

bool can_open(int files) {
  int descriptor = static_cast<int>(std::min<rlim_t>(soft_limit(RLIMIT_NOFILE), INT_MAX));
  while (files > 0 && descriptor > 0) {
    if (fcntl(--descriptor, F_GETFD) < 0) --files;
  }
  return files == 0;
}

// Returns whether `mib` more MiB fit under the limit `resource`, which is RLIMIT_AS or RLIMIT_DATA.
bool can_map(int resource, std::uint64_t mib) {
  const rlim_t limit = soft_limit(resource);
  if (limit == RLIM_INFINITY) return true;
  return posix::bytes_counted_against(resource) + (mib << mib_bits) <= limit;
}

std::uint64_t stack_mib() {
  pthread_attr_t defaults;
  std::size_t bytes = 0;
  pthread_attr_init(&defaults);
  pthread_attr_getstacksize(&defaults, &bytes);
  pthread_attr_destroy(&defaults);
  return (bytes >> mib_bits) + 1;
}

// The limit counts all of the user's threads, which only the kernel knows. So near the limit, we start threads as a
// test.
bool can_start(int count) {
  if (posix::is_far_from_thread_limit(count)) return true;
  std::promise<void> tried;
  const std::shared_future<void> end = tried.get_future();
  std::vector<std::thread> threads;
  threads.reserve(count);
  const bool started = guarded([&] {
                         while (std::ssize(threads) < count)
                           threads.push_back(background_thread([end] { end.wait(); }));
                       }) == BALLAST_DONE;
  tried.set_value();
  for (std::thread& thread : threads) thread.join();
  return started;
}

}  // namespace

void require_headroom(const Needs& needs, std::string_view purpose) {
  const auto require = [&](bool is_there, std::string_view limit, std::uint64_t amount, std::string_view unit) {
    if (!is_there)
      throw Error(Status::failed, "the limit on {} leaves too little to {}, which takes {} {}", limit, purpose, amount,
                  unit);
  };
  require(can_open(needs.open_files), "open files (ulimit -n)", needs.open_files, "more");
  require(soft_limit(RLIMIT_FSIZE) >= needs.file_size_mib << mib_bits, "file size (ulimit -f)", needs.file_size_mib,
          "MiB");
  // This comes before the memory check, because the test threads leave their heaps behind.
  const bool has_threads = can_start(needs.threads);
  const std::uint64_t data = needs.memory_mib + needs.threads * stack_mib(), all = data + needs.reserved_mib;
  require(can_map(RLIMIT_AS, all), "address space (ulimit -v)", all, "MiB more");
  require(can_map(RLIMIT_DATA, data), "data (ulimit -d)", data, "MiB more");
  require(has_threads, "processes (ulimit -u)", needs.threads, "more");
}

std::int64_t physical_memory_bytes() { return sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE); }

std::string limits_that_hide_drivers() {
  constexpr rlim_t plenty_of_files = 1024;
  return fmt::format("{} {}", soft_limit(RLIMIT_AS), std::min(soft_limit(RLIMIT_NOFILE), plenty_of_files));
}

std::string resource_limits() {
  std::string text = "limits";
  for (const int resource :
       {RLIMIT_AS, RLIMIT_CPU, RLIMIT_DATA, RLIMIT_FSIZE, RLIMIT_NOFILE, RLIMIT_NPROC, RLIMIT_STACK})
    text += fmt::format(" {:x}", soft_limit(resource));
  return text;
}

}  // namespace ballast
