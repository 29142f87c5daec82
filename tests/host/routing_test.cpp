#include "host/routing.hpp"

#include <gmock/gmock.h>

#include "support/call_facts.hpp"
#include "support/work.hpp"
#include "tests/support/files.hpp"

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
    return router.route(call, [&] { return ++questions, Offer{device, "Card"}; }).to_device;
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

Costs measured_on(const std::string& device, double double_rate) {
  return {device, {60e9, 30e9}, {20e12, double_rate}, 25e9, 0.125e-3, 0.5};
}

TEST_F(Routing, MeasurementsOverruleTheEstimatesForTheirOwnDeviceOnly) {
  const Processor processor{.cores = 16, .has_system_blas = true};
  const Call large = product_of(8192, 8192, 8192);
  Router slow_in_double(processor, measured_on("Card", 300e9));
  EXPECT_FALSE(goes_to_device(slow_in_double, large));
  EXPECT_EQ(questions, 0);
  Router fast(processor, measured_on("Card", 2e12));
  EXPECT_TRUE(goes_to_device(fast, large, Ability::able));
  Router replaced(processor, measured_on("Older card", 2e12));
  EXPECT_FALSE(goes_to_device(replaced, large, Ability::able));
}

TEST(CostsFile, ReadsBackAsAnEditorSavesItAndNamesWhatIsWrong) {
  const TemporaryFolder folder;
  const Log log(LogLevel::warn, {});
  const Costs costs = measured_on("Card", 2e12);
  EXPECT_EQ(read_costs(folder / "costs.json", log), std::nullopt);
  test::write_file(folder / "costs.json", "\xef\xbb\xbf// mine\r\n" + costs_json(costs));
  EXPECT_EQ(read_costs(folder / "costs.json", log), costs);

  test::write_file(folder / "costs.json", costs_json(measured_on("Card", 0)));
  testing::internal::CaptureStderr();
  EXPECT_EQ(read_costs(folder / "costs.json", log), std::nullopt);
  EXPECT_THAT(testing::internal::GetCapturedStderr(), testing::HasSubstr("device_gflops_d must be a number above 0"));
}

TEST(Work, IsNamedAndSizedAsItsRoutine) {
  std::array<double, 2> memory{};
  Call call = product_of(4, 4, 3);
  call.a.data = memory.data();
  EXPECT_EQ(routine_name(call), "dgemm");
  EXPECT_EQ(operand_bytes(call), 8 * (12 + 12 + 16));
  call.c.structure = Structure::symmetric;
  EXPECT_EQ(routine_name(call), "dgemmtr");
  call.b = call.a.transposed();
  call.beta = 1;
  EXPECT_EQ(routine_name(call), "dsyrk");
  EXPECT_EQ(operand_bytes(call), 8 * (12 + 2 * 10));
  call = product_of(4, 1, 4);
  call.a.storage = Storage::band;
  EXPECT_EQ(routine_name(call), "dgbmv");
  call.operation = Operation::trsolve;
  call.a.structure = Structure::triangular;
  EXPECT_EQ(routine_name(call), "dtbsv");
}

}  // namespace
}  // namespace ballast::host
