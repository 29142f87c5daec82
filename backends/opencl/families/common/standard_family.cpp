#include "backends/opencl/families/common/standard_family.hpp"

#include <algorithm>
#include <bit>

namespace ballast::opencl {

Parameters StandardFamily::portable(Type type, const DeviceInfo& device) const {
  if (device.identity.kind != DeviceKind::cpu && !misfit(preset(), type, device)) return preset();
  const std::vector<Parameters> choices = serial();
  const auto fits = [&](const Parameters& parameters) { return !misfit(parameters, type, device); };
  return *std::find_if(choices.begin(), choices.end() - 1, fits);
}

std::optional<std::string> StandardFamily::misfit(const Parameters& parameters, Type type,
                                                  const DeviceInfo& device) const {
  for (const auto& [name, value] : parameters.values) {
    if (!std::has_single_bit(static_cast<unsigned>(value))) return fmt::format("{} must be a power of two", name);
  }
  if (auto reason = contradiction(values_of(parameters))) return reason;
  const Index most_items = device.longest_group();
  if (parameters["group_size"] > most_items) {
    return fmt::format("group_size is {}, but the device allows {}", parameters["group_size"], most_items);
  }
  const Index bytes = local_bytes(values_of(parameters), type);
  if (bytes <= device.local_memory_bytes) return {};
  return fmt::format("they need {} bytes of local memory, but the device has {}", bytes, device.local_memory_bytes);
}

std::vector<Call> StandardFamily::workload(Type type, ShapeClass shape, const DeviceInfo& device) const {
  if (shape != ShapeClass::large) return {};
  // The operands should be much larger than the caches, if the device has room for that.
  const Index wanted = Index{device.identity.kind == DeviceKind::cpu ? 32 : 512} << 20;
  const Index bytes = std::min({wanted, device.max_allocation_bytes, device.memory_bytes / 8});
  Index order = 64;
  while (4 * order * order * bytes_of(type) <= bytes) order *= 2;
  return timed_calls(type, order);
}

std::vector<Parameters> StandardFamily::candidates(Type type, ShapeClass /*shape*/, const DeviceInfo& device) const {
  const bool for_cpu = device.identity.kind == DeviceKind::cpu;
  // Each point of the search space is paired with its distance, in steps along the axes, from the likeliest point.
  std::vector<std::pair<int, Parameters>> points{{0, for_cpu ? serial().front() : preset()}};
  for (const Axis& axis : search_space(type, for_cpu)) {
    for (const auto& [distance, parameters] : std::exchange(points, {})) {
      int steps = distance;
      for (const int value : axis.values) points.emplace_back(steps++, parameters.with({{axis.name, value}}));
    }
  }
  std::sort(points.begin(), points.end());
  std::vector<Parameters> ordered;
  for (const auto& point : points) {
    if (!contradiction(values_of(point.second))) ordered.push_back(point.second);
  }
  return ordered;
}

std::vector<Path> StandardFamily::paths_within(PathTraits most) {
  const auto allowed = static_cast<std::uint32_t>(most.path());
  std::vector<Path> subsets;
  for (std::uint32_t bits = 0; bits <= allowed; ++bits) {
    if ((bits & ~allowed) == 0) subsets.push_back(Path{bits});
  }
  return subsets;
}

}  // namespace ballast::opencl
