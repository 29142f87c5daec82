#include "ballast/half.hpp"

#include <gmock/gmock.h>

#include <cmath>

namespace ballast {
namespace {

template <class Half>
float value_of(int bits) {
  Half half;
  half.bits = static_cast<std::uint16_t>(bits);
  return float{half};
}

// Each finite number stays itself, and each float rounds to the nearer of its neighbours, or to the even one.
template <class Half>
void expect_nearest_even(int infinity) {
  for (int bits = 0; bits < infinity; ++bits) {
    const float low = value_of<Half>(bits);
    const float step = bits + 1 < infinity ? value_of<Half>(bits + 1) - low : low - value_of<Half>(bits - 1);
    const float middle = low + step / 2;
    ASSERT_EQ(Half(low).bits, bits);
    ASSERT_EQ(Half(-low).bits, bits | 0x8000);
    ASSERT_EQ(Half(std::nextafter(middle, 0.0F)).bits, bits);
    ASSERT_EQ(Half(middle).bits, bits + bits % 2);
    ASSERT_EQ(Half(std::nextafter(middle, INFINITY)).bits, bits + 1);
  }
  EXPECT_EQ(Half(INFINITY).bits, infinity);
  EXPECT_EQ(value_of<Half>(infinity), INFINITY);
  EXPECT_THAT(float{Half(NAN)}, testing::IsNan());
}

TEST(HalfTypes, RoundToTheNearestEven) {
  expect_nearest_even<Float16>(0x7c00);
  expect_nearest_even<BFloat16>(0x7f80);
}

TEST(HalfTypes, HaveTheirFormats) {
  EXPECT_EQ(value_of<Float16>(0x3c01), 1 + 0x1p-10F);
  EXPECT_EQ(value_of<Float16>(0x7bff), 65504);
  EXPECT_EQ(value_of<Float16>(0x8001), -0x1p-24F);
  EXPECT_EQ(Float16(1e-30F).bits, 0);
  EXPECT_EQ(Float16(1e30F).bits, 0x7c00);
  EXPECT_EQ(value_of<BFloat16>(0x3f81), 1 + 0x1p-7F);
}

}  // namespace
}  // namespace ballast
