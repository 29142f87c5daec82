#pragma once

#include <optional>
#include <string_view>

namespace ballast::host {

// A call is too small for a device if the cube of its longest extent, times this, is within the router's floor. No BLAS
// routine does more operations for each term than zher2k.
inline constexpr double most_flops_a_term = 16;

// Says where `auto` runs a call, and why.
struct Route {
  std::optional<std::size_t> device;  // This is the rank of the chosen candidate, or nullopt for the CPU.
  std::string_view reason;
  // The model predicts these times. They are 0 if the decision did not need them.
  double cpu_seconds = 0;
  double device_seconds = 0;
  bool was_turned_down = false;  // A device that would have been faster cannot hold the call.
};

}  // namespace ballast::host
