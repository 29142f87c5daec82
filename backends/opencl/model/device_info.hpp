#pragma once

#include <algorithm>
#include <array>

#include "ballast/view.hpp"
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

  // Returns the largest size of a one-dimensional work-group.
  [[nodiscard]] Index longest_group() const { return std::min(max_group_size, max_group_extents[0]); }
};

}  // namespace ballast::opencl
