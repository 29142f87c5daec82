#pragma once

#include <algorithm>
#include <array>

#include "core/types.hpp"
#include "tuning_db/reader/device_identity.hpp"

namespace ballast::opencl {

// Holds the properties and limits of a device. A plan may depend on nothing else about the device.
struct DeviceInfo {
  tuning::DeviceIdentity identity;
  Index compute_units = 1;
  Index max_group_size = 1;
  std::array<Index, 3> max_group_extents{1, 1, 1};
  Index local_memory_bytes = 0;
  Index memory_bytes = 0;
  Index max_allocation_bytes = 0;
  Index vector_bytes = 4;  // This is the device's native vector width.
  bool has_float64 = false;
  bool shares_host_memory = false;
  // A product in double precision is computed by integer products if m, n and k are all at least this. 0 means never.
  Index least_integer_extent = 0;
  Index integer_scratch_bytes = Index{1} << 30;

  [[nodiscard]] bool may_use_integers(Type type) const { return least_integer_extent > 0 && needs_float64(type); }
  [[nodiscard]] bool forces_integers() const { return least_integer_extent == 1; }
  // Returns whether the device's own arithmetic has this precision.
  [[nodiscard]] bool computes_in(Type type) const { return has_float64 || !needs_float64(type); }

  // Returns the largest size of a one-dimensional work-group.
  [[nodiscard]] Index longest_group() const { return std::min(max_group_size, max_group_extents[0]); }
};

}  // namespace ballast::opencl
