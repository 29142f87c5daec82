// A program that calls Ballast by name for a large problem wants the device, and will wait for it to start. Python's
// ballast.linalg says so through this extension of libballast, which is not part of the stable ABI.
#pragma once

#include <cstdint>

namespace ballast {

inline constexpr const char* invitation_extension = "ballast.private.invitation";

struct Invitation {
  std::uint32_t size;
  // While this is set, a long call of this thread goes to a faster device even if it cannot repay the one-time costs.
  void (*set)(bool is_invited);
};

}  // namespace ballast
