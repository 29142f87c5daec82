#pragma once

#include <algorithm>
#include <array>

#include "ballast/view.hpp"
#include "tuning_db/reader/device_identity.hpp"

namespace ballast::opencl {

// All that a plan may know of a device.
struct DeviceInfo {
  tuning::DeviceIdentity identity;
  Index compute_units = 1;
  Index max_group_size = 1;
  std::array<Index, 3> max_group_extents{1, 1, 1};
  Index local_memory_bytes = 0;
  Index memory_bytes = 0;
  Index max_allocation_bytes = 0;
  Index vector_bytes = 4;  // the native vector width
  bool has_float64 = false;
  bool shares_host_memory = false;

  // The most items in a work-group of one dimension.
  [[nodiscard]] Index longest_group() const { return std::min(max_group_size, max_group_extents[0]); }
};

}  // namespace ballast::opencl
