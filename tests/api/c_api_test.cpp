#include <gmock/gmock.h>

#include <array>
#include <complex>
#include <nlohmann/json.hpp>

#include "tests/api/c_caller.h"

namespace ballast::test {
namespace {

TEST(CApi, RunsOnItsOwnHandleAndReports) {
  const ballast_options options{.size = sizeof(options), .backend = "reference"};
  ballast_handle* handle = nullptr;
  ASSERT_EQ(ballast_open(&options, &handle), BALLAST_DONE);
  std::complex<double> product;
  EXPECT_EQ(complex_product_from_c(handle, &product), BALLAST_DONE);
  EXPECT_EQ(product, std::complex<double>(7, 14));

  std::string report;
  const auto keep = [](void* target, const char* text) { *static_cast<std::string*>(target) = text; };
  ASSERT_EQ(ballast_report(handle, keep, &report), BALLAST_DONE);
  EXPECT_EQ(nlohmann::json::parse(report)["calls"]["reference"], 1);
  ballast_close(handle);
}

TEST(CApi, NullIsTheDefaultHandleWhichCannotBeClosed) {
  ballast_close(ballast_default_handle());
  ballast_close(nullptr);
  const std::array<float, 3> x{1, -7, 2};
  std::int64_t index = -1;
  EXPECT_EQ(ballast_isamax(nullptr, 3, x.data(), 1, &index), BALLAST_DONE);
  EXPECT_EQ(index, 1);
}

TEST(CApi, AFailureHasAStatusAndAText) {
  double x = 1;
  EXPECT_EQ(ballast_dtrsv(nullptr, BALLAST_ROW_MAJOR, BALLAST_UPPER, BALLAST_UNIT, BALLAST_UNIT, 1, &x, 1, &x, 1),
            BALLAST_INVALID);
  EXPECT_STREQ(ballast_last_error(), "dtrsv: op is 132, which is not one of its choices");

  const ballast_options no_size{};
  ballast_handle* handle = nullptr;
  EXPECT_EQ(ballast_open(&no_size, &handle), BALLAST_INVALID);
  EXPECT_THAT(ballast_last_error(), testing::HasSubstr("size"));
}

TEST(CApi, TakesHalfTypesAsAnySixteenBits) {
  const std::array<std::uint16_t, 2> one_and_two{0x3c00, 0x4000};
  std::array<std::uint16_t, 2> y{};
  float sum = 0;
  EXPECT_EQ(ballast_haxpy_batch_strided(nullptr, 1, 1.5F, one_and_two.data(), 1, 1, y.data(), 1, 1, 2), BALLAST_DONE);
  EXPECT_EQ(ballast_hsum(nullptr, 2, y.data(), 1, &sum), BALLAST_DONE);
  EXPECT_EQ(sum, 4.5);
}

TEST(CApi, HasTheScalarRoutines) {
  double a = 3, b = 4, c = 0, s = 0;
  ballast_drotg(&a, &b, &c, &s);
  EXPECT_THAT((std::array{a, c, s}), testing::Pointwise(testing::DoubleEq(), {5.0, 0.6, 0.8}));
  EXPECT_EQ(ballast_scabs1({-1, 2}), 3);
}

}  // namespace
}  // namespace ballast::test
