#include "tuning_db/reader/device_identity.hpp"

namespace ballast::tuning {

std::string_view name_of(Vendor vendor) {
  constexpr std::array names{"other", "nvidia", "amd", "intel", "apple", "arm", "qualcomm"};
  return names.at(static_cast<std::size_t>(vendor));
}

std::string_view name_of(DeviceKind kind) {
  constexpr std::array names{"other", "cpu", "gpu"};
  return names.at(static_cast<std::size_t>(kind));
}

}  // namespace ballast::tuning
