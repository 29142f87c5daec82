#include <gmock/gmock.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <atomic>
#include <numeric>
#include <thread>

#include "core/parallel_copy.hpp"
#include "core/view_facts.hpp"

namespace {

std::atomic<int> yields{0};

}  // namespace

// It stands in for the C library's, which is where std::this_thread::yield and std::atomic's wait end up.
extern "C" int sched_yield() noexcept {
  ++yields;
  return static_cast<int>(syscall(SYS_sched_yield));
}

namespace ballast::test {
namespace {

void expect_copies(ThreadPool& threads, Index cols) {
  constexpr Index rows = 1000;
  std::vector<double> from(rows * cols), to(rows * cols);
  std::iota(from.begin(), from.end(), 1);
  copy_in_parallel(dense_view(Type::float64, Memory::host, from.data(), rows, cols, rows),
                   dense_view(Type::float64, Memory::host, to.data(), rows, cols, rows), threads);
  EXPECT_TRUE(to == from) << cols;
}

TEST(ParallelCopy, ServesSeveralCallersAndNeverYields) {
  const int before = yields;
  {
    ThreadPool threads(3);
    std::vector<std::jthread> callers(3);
    for (std::jthread& caller : callers) {
      caller = std::jthread([&] {
        for (const Index cols : {1, 66, 67, 100, 700}) expect_copies(threads, cols);
      });
    }
  }
  EXPECT_EQ(yields, before);
}

}  // namespace
}  // namespace ballast::test
