// The scalar routines at the ends of the range; Netlib's testers cover ordinary values.
#include <gmock/gmock.h>

#include "ballast/ballast.hpp"

namespace ballast::test {
namespace {

TEST(Scalars, RotgNeitherOverflowsNorUnderflows) {
  for (const float unit : {0x1p125F, 0x1p-149F}) {
    float a = -3 * unit, b = 4 * unit, c = 0, s = 0;
    rotg(a, b, c, s);
    EXPECT_THAT((std::array{a / unit, c, s}), testing::Pointwise(testing::FloatEq(), {5.0F, -0.6F, 0.8F}));

    std::complex<float> first(0, 3 * unit), sine;
    rotg(first, std::complex<float>(4 * unit, 0), c, sine);
    EXPECT_THAT((std::array{first.real(), first.imag() / unit, c, sine.real(), sine.imag()}),
                testing::Pointwise(testing::FloatEq(), {0.0F, 5.0F, 0.6F, 0.0F, 0.8F}));
  }
}

TEST(Scalars, RotmgZeroesTheSecondEntryAfterSeveralRescalings) {
  for (const auto& [weight1, weight2] : {std::pair{1e30, 1e-20}, {1e-30, 2e-30}, {3.0, 1e25}, {2.0, 1.0}}) {
    double d1 = weight1, d2 = weight2, x1 = 2, x = 2, y = 3;
    std::array<double, 5> param{};
    rotmg(d1, d2, x1, y, param);
    ASSERT_TRUE(rotm({}, 1, &x, 1, &y, 1, param.data()));
    const double length = weight1 * 4 + weight2 * 9;
    EXPECT_NEAR(x / x1, 1, 1e-14);
    EXPECT_NEAR(d1 * x * x / length, 1, 1e-14);
    EXPECT_NEAR(d2 * y * y / length, 0, 1e-28);
  }
}

}  // namespace
}  // namespace ballast::test
