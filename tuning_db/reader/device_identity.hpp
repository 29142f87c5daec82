#pragma once

#include <string>

#include "support/backend.hpp"

namespace ballast::tuning {

enum class Vendor { other, nvidia, amd, intel, apple, arm, qualcomm };

// What tuning entries are matched against.
struct DeviceIdentity {
  std::string name;
  Vendor vendor = Vendor::other;
  DeviceKind kind = DeviceKind::other;
  std::string architecture;  // "sm_90" on NVIDIA, "gfx1010" on AMD; empty where the driver does not say
  std::string platform;
  std::string driver;
};

}  // namespace ballast::tuning
