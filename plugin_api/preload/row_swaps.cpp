#include "preload/row_swaps.hpp"

#include <thread>
#include <vector>

#include "support/threads.hpp"

namespace ballast::preload {
namespace {

// Whoever limits the threads of a BLAS means these too.
Index allowed_threads() {
  const Index cores = usable_cores();
  for (const char* variable : {"OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"}) {
    const char* value = std::getenv(variable);
    const Index limit = value != nullptr ? std::atoi(value) : 0;
    if (limit > 0) return std::min(limit, cores);
  }
  return cores;
}

}  // namespace

void share_out(Index count, Index most_threads, const std::function<void(Range)>& work) noexcept {
  const Index parts = std::min(most_threads, allowed_threads());
  const auto start_of = [&](Index part) { return count * part / parts; };
  std::vector<std::thread> helpers;
  Index part = 0;
  try {
    helpers.reserve(parts);
    for (; part + 1 < parts; ++part) {
      helpers.push_back(background_thread([&, part] { work({start_of(part), start_of(part + 1)}); }));
    }
  } catch (const std::exception&) {
    // No more threads can start, so this one takes what is left.
  }
  work({start_of(part), count});
  for (std::thread& helper : helpers) helper.join();
}

}  // namespace ballast::preload
