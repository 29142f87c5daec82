#include <gmock/gmock.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <atomic>
#include <numeric>
#include <thread>

#include "backends/opencl/staging/pipeline/copy_team.hpp"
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

void expect_copies(opencl::CopyTeam& team, Index cols) {
  constexpr Index rows = 1000;
  std::vector<double> from(rows * cols), to(rows * cols);
  std::iota(from.begin(), from.end(), 1);
  team.copy(dense_view(Type::float64, Memory::host, from.data(), rows, cols, rows),
            dense_view(Type::float64, Memory::host, to.data(), rows, cols, rows));
  EXPECT_TRUE(to == from) << cols;
}

TEST(CopyTeam, ServesSeveralCallersAndNeverYields) {
  const int before = yields;
  {
    opencl::CopyTeam team;
    std::vector<std::jthread> callers(3);
    for (std::jthread& caller : callers) {
      caller = std::jthread([&] {
        for (const Index cols : {1, 66, 67, 100, 700}) expect_copies(team, cols);
      });
    }
  }
  EXPECT_EQ(yields, before);
}

}  // namespace
}  // namespace ballast::test
