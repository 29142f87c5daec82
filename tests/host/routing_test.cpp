#include "host/routing.hpp"

#include <gmock/gmock.h>

#include "support/call_facts.hpp"

namespace ballast::host {
namespace {

Call product_of(Index m, Index n, Index k) {
  const auto view = [](Index rows, Index cols) {
    return dense_view(Type::float64, Memory::host, nullptr, rows, cols, rows);
  };
  return {.a = view(m, k), .b = view(k, n), .c = view(m, n)};
}

class Routing : public testing::Test {
 protected:
  bool goes_to_device(Router& router, const Call& call, Ability device = Ability::preferred) {
    return router.route(call, [&] { return ++questions, device; }).to_device;
  }

  Router server{{.cores = 16, .has_system_blas = true}};
  Router bare{{.cores = 2, .has_system_blas = false}};
  int questions = 0;
};

TEST_F(Routing, SmallAndMemoryBoundCallsNeverStartTheDriver) {
  Call scaling = product_of(8192, 8192, 8192);
  scaling.alpha = 0;
  for (int repeat = 0; repeat < 10'000; ++repeat) {
    for (const Call& call :
         {product_of(4, 4, 4), product_of(30'000, 1, 30'000), product_of(30'000, 30'000, 1), scaling}) {
      ASSERT_FALSE(goes_to_device(server, call) || goes_to_device(bare, call));
    }
    ASSERT_FALSE(goes_to_device(server, product_of(512, 512, 512)));
  }
  EXPECT_EQ(questions, 0);
}

TEST_F(Routing, ACallThatCoversTheStartGoesAtOnce) {
  EXPECT_TRUE(goes_to_device(server, product_of(8192, 8192, 8192)));
}

TEST_F(Routing, SmallerGainsStartTheDriverOnceTheyAddUp) {
  int passed_up = 0;
  while (passed_up < 1000 && !goes_to_device(server, product_of(2048, 2048, 2048))) ++passed_up;
  EXPECT_THAT(passed_up, testing::AllOf(testing::Gt(10), testing::Lt(60)));
  EXPECT_EQ(questions, 1);
  EXPECT_TRUE(goes_to_device(server, product_of(2048, 2048, 2048)));
  EXPECT_FALSE(goes_to_device(server, product_of(64, 64, 64)));
}

TEST_F(Routing, ACpuDeviceIsUsedOnlyWithoutASystemBlas) {
  const Call large = product_of(8192, 8192, 8192);
  EXPECT_FALSE(goes_to_device(server, large, Ability::able));
  EXPECT_TRUE(goes_to_device(bare, large, Ability::able));
  EXPECT_FALSE(goes_to_device(bare, large, Ability::unable));
}

}  // namespace
}  // namespace ballast::host
