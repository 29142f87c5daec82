#pragma once

#include <array>
#include <string>
#include <string_view>

#include "core/backend.hpp"

namespace ballast::tuning {

enum class Vendor { other, nvidia, amd, intel, apple, arm, qualcomm };

inline constexpr std::array all_vendors{Vendor::other, Vendor::nvidia, Vendor::amd,     Vendor::intel,
                                        Vendor::apple, Vendor::arm,    Vendor::qualcomm};
inline constexpr std::array all_device_kinds{DeviceKind::other, DeviceKind::cpu, DeviceKind::gpu};

std::string_view name_of(Vendor vendor);
std::string_view name_of(DeviceKind kind);

// Tuning entries are matched against these properties of a device.
struct DeviceIdentity {
  std::string name;
  Vendor vendor = Vendor::other;
  DeviceKind kind = DeviceKind::other;
  std::string architecture;  // This is "sm_90" or "gfx1010", for example, or empty if the driver does not say.
  std::string platform;
  std::string driver;
};

}  // namespace ballast::tuning
