// These two 16-bit formats are for storage only and have no arithmetic. They convert to float, and back with rounding
// to nearest even.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

namespace ballast {

// Holds an IEEE 754 binary16 number, which has 11 significant bits and a largest value of 65504.
struct Float16 {
  std::uint16_t bits = 0;

  constexpr Float16() = default;
  explicit constexpr Float16(float value) {
    const auto all = std::bit_cast<std::uint32_t>(value);
    bits = static_cast<std::uint16_t>((all >> 16 & 0x8000) | rounded(all & 0x7fffffff));
  }

  explicit constexpr operator float() const {
    const std::uint32_t magnitude = bits & 0x7fffU;
    const std::uint32_t rebias = (magnitude >= infinity ? 255U - 31 : 127U - 15) << 23;
    const float size =
        magnitude < 0x400 ? static_cast<float>(magnitude) * 0x1p-24F : std::bit_cast<float>((magnitude << 13) + rebias);
    return (bits & 0x8000) != 0 ? -size : size;
  }

  constexpr bool operator==(const Float16& other) const { return float{*this} == float{other}; }

 private:
  static constexpr std::uint32_t infinity = 0x7c00;

  static constexpr std::uint32_t rounded(std::uint32_t magnitude) {
    constexpr std::uint32_t least_normal = 127 - 14;  // The exponent is biased as in a float.
    if (magnitude > 0x7f800000) return 0x7e00;
    const std::uint32_t exponent = magnitude >> 23;
    const bool normal = exponent >= least_normal;
    const std::uint32_t digits = normal ? magnitude - ((least_normal - 1) << 23) : (magnitude & 0x7fffff) | 0x800000;
    const std::uint32_t dropped = normal ? 13 : std::min(13 + least_normal - exponent, 25U);
    return std::min((digits + (1U << (dropped - 1)) - 1 + (digits >> dropped & 1)) >> dropped, infinity);
  }
};

// Holds the upper 16 bits of a float, which give 8 significant bits and the range of a float.
struct BFloat16 {
  std::uint16_t bits = 0;

  constexpr BFloat16() = default;
  explicit constexpr BFloat16(float value) {
    const auto all = std::bit_cast<std::uint32_t>(value);
    const bool is_nan = (all & 0x7fffffff) > 0x7f800000;
    bits = static_cast<std::uint16_t>(is_nan ? 0x7fc0 : (all + 0x7fff + (all >> 16 & 1)) >> 16);
  }

  explicit constexpr operator float() const { return std::bit_cast<float>(std::uint32_t{bits} << 16); }

  constexpr bool operator==(const BFloat16& other) const { return float{*this} == float{other}; }
};

}  // namespace ballast
