#include "core/call_counter.hpp"

#include <gtest/gtest.h>

#include <latch>
#include <thread>
#include <vector>

namespace ballast::test {
namespace {

TEST(CallCounter, LosesNothingWhenThreadsOutnumberItsShards) {
  constexpr int thread_count = 200, calls = 2000;
  CallCounter counter;
  std::latch all_alive(thread_count);
  std::vector<std::jthread> threads(thread_count);
  for (std::jthread& thread : threads) {
    thread = std::jthread([&] {
      all_alive.arrive_and_wait();
      for (int call = 0; call < calls; ++call) counter.add();
    });
  }
  threads.clear();
  EXPECT_EQ(counter.total(), thread_count * calls);
  counter.reset();
  EXPECT_EQ(counter.total(), 0);
}

}  // namespace
}  // namespace ballast::test
