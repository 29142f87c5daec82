#include "backends/opencl/driver/selection.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <tuple>

#include "core/error.hpp"
#include "core/text.hpp"

namespace ballast::opencl {
namespace {

auto abilities(const DeviceInfo& device) {
  return std::tuple(device.identity.kind, is_discrete(device), device.has_float64);
}

// Returns a sort key; greater is better. Vendors and drivers count compute units differently, so that count ranks only
// devices that share both. Such groups rank by their approximate memory, and then by driver: the vendor's own driver
// names the architecture that our defaults are written for, and tends to have the newer compiler.
auto merit(const FoundDevice& found, const std::vector<FoundDevice>& devices) {
  const DeviceInfo& info = found.info;
  const auto is_in_group = [&](const FoundDevice& other) {
    return other.info.identity.platform == info.identity.platform && other.vendor == found.vendor &&
           abilities(other.info) == abilities(info);
  };
  Index most_memory = 1;
  for (const FoundDevice& other : devices) {
    if (is_in_group(other)) most_memory = std::max(most_memory, other.info.memory_bytes);
  }
  const auto first = std::ranges::find_if(devices, is_in_group);
  return std::tuple(abilities(info), std::lround(std::log2(most_memory)), !first->info.identity.architecture.empty(),
                    first->language, devices.end() - first, info.compute_units, info.memory_bytes);
}

// Cards of one model may report slightly different memory, and two drivers may offer the same card.
bool are_twins(const DeviceInfo& a, const DeviceInfo& b) {
  return a.identity.name == b.identity.name && a.identity.platform == b.identity.platform &&
         a.compute_units == b.compute_units;
}

// Returns this process's rank among its job's processes on this machine. The variables of MPI launchers come first,
// because their processes inherit those of the batch system that started them.
std::size_t local_rank() {
  for (const char* variable : {"OMPI_COMM_WORLD_LOCAL_RANK", "MPI_LOCALRANKID", "MV2_COMM_WORLD_LOCAL_RANK",
                               "PALS_LOCAL_RANKID", "FLUX_TASK_LOCAL_ID", "SLURM_LOCALID"}) {
    const char* value = std::getenv(variable);
    const std::string_view text = trimmed(value != nullptr ? value : "");
    std::size_t rank = 0;
    if (std::from_chars(text.data(), text.data() + text.size(), rank).ec == std::errc()) return rank;
  }
  return 0;
}

std::vector<std::size_t> matching_devices(const std::vector<FoundDevice>& devices, const std::string& wanted) {
  std::size_t index = 0;
  const auto [end, error] = std::from_chars(wanted.data(), wanted.data() + wanted.size(), index);
  if (error == std::errc() && *end == '\0' && index < devices.size()) return {index};
  // A larger number may be a model name, such as "4090"; a single digit would match too many names.
  if (error == std::errc() && wanted.size() == 1) return {};

  const auto matches = [&](const tuning::DeviceIdentity& identity) {
    if (wanted == "gpu" || wanted == "cpu")
      return identity.kind == (wanted == "gpu" ? DeviceKind::gpu : DeviceKind::cpu);
    return folded(identity.name).find(wanted) != std::string::npos;
  };
  std::vector<std::size_t> matching;
  for (index = 0; index < devices.size(); ++index) {
    std::vector<std::size_t> twins;
    for (std::size_t other = 0; other < devices.size(); ++other) {
      if (are_twins(devices[other].info, devices[index].info)) twins.push_back(other);
    }
    if (matches(devices[index].info.identity) && index == twins[local_rank() % twins.size()]) matching.push_back(index);
  }
  return matching;
}

// If the first device has not been measured, it stays first, since nothing shows that another is faster.
void put_fastest_first(std::vector<std::size_t>& ranked, const std::vector<FoundDevice>& devices,
                       const costs::Costs& measured) {
  const auto costs_of = [&](std::size_t index) { return measured.find(name_in_costs(devices[index].info)); };
  if (costs_of(ranked.front()) == nullptr) return;
  for (auto rival = ranked.begin() + 1; rival != ranked.end(); ++rival) {
    if (costs_of(*rival) != nullptr && costs::outruns(*costs_of(*rival), *costs_of(ranked.front())))
      std::rotate(ranked.begin(), rival, rival + 1);
  }
}

}  // namespace

std::vector<std::size_t> rank_devices(const std::vector<FoundDevice>& devices, const Settings& settings,
                                      const costs::Costs& measured) {
  std::vector<std::size_t> ranked = matching_devices(devices, folded(settings.device));
  std::string complaint;
  if (ranked.empty()) {
    std::string choices;
    for (std::size_t index = 0; index < devices.size(); ++index)
      choices += fmt::format("; {} is {}", index, devices[index].info.identity.name);
    complaint = fmt::format("BALLAST_DEVICE=\"{}\" matches no device (use gpu, cpu, part of a name or an index{})",
                            settings.device, choices);
    if (settings.strict) throw Error(Status::failed, "{}", complaint);
    ranked = matching_devices(devices, "");
  }
  std::ranges::stable_sort(ranked, std::greater(), [&](std::size_t index) { return merit(devices[index], devices); });
  put_fastest_first(ranked, devices, measured);

  const std::string& name = devices[ranked.front()].info.identity.name;
  if (!complaint.empty()) settings.log().warn("{}; using {}", complaint, name);
  settings.log().info("calls on host memory use device {}, {}", ranked.front(), name);
  return ranked;
}

costs::DeviceName name_in_costs(const DeviceInfo& device) {
  return {device.identity.name, device.identity.platform, device.identity.driver};
}

bool is_discrete(const DeviceInfo& device) {
  // Some drivers report no shared memory for the smallest integrated GPUs. No discrete card has so few compute units.
  constexpr Index most_units_of_display_adapter = 2;
  return device.identity.kind == DeviceKind::gpu && !device.shares_host_memory &&
         device.compute_units > most_units_of_display_adapter;
}

}  // namespace ballast::opencl
