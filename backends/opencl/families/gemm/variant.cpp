#include "backends/opencl/families/gemm/variant.hpp"

#include "core/error.hpp"

namespace ballast::opencl::gemm {

Config::Config(const ParameterValues& parameter_values, Type element_type, const DeviceInfo& device)
    : variant(all_variants()[parameter_values.variant()]),
      values(parameter_values),
      type(element_type),
      tiles(variant->tiles(values, type, device)) {}

Config Config::halved() const {
  const Index fewest = is_complex(type) ? 8 : 16;
  Config half = *this;
  half.tiles.may_halve = false;
  half.tiles.m /= 2;
  if (!variant->has_copy_engine) half.tiles.n /= 2;
  if (tiles.register_m > fewest) half.tiles.register_m /= 2;
  if (tiles.register_n > fewest) half.tiles.register_n /= 2;
  return half;
}

std::optional<std::string> Config::misfit(const DeviceInfo& device) const {
  if (auto reason = variant->contradiction(*this)) return reason;
  if (tiles.may_halve) {
    if (const auto reason = variant->contradiction(halved())) return "for half tiles, " + *reason;
  }
  const Resources needed = variant->resources(*this);
  if (const Index most = device.longest_group(); needed.work_items > most)
    return fmt::format("it needs {} work-items in a group, and the device allows {}", needed.work_items, most);
  if (const Index most = needed.local_limit.value_or(device.local_memory_bytes); needed.local_bytes > most)
    return fmt::format("it needs {} bytes of local memory, and the device has {}", needed.local_bytes, most);
  return std::nullopt;
}

}  // namespace ballast::opencl::gemm
