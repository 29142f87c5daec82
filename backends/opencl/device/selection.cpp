#include "backends/opencl/device/selection.hpp"

#include <charconv>
#include <cstdlib>
#include <optional>
#include <tuple>
#include "support/text.hpp"

namespace ballast::opencl {
namespace {

// A GPU before a CPU, one with memory of its own before an integrated one, then the larger.
auto merit(const FoundDevice& found) {
  const DeviceInfo& info = found.info;
  return std::tuple(info.identity.kind, !info.shares_host_memory, info.compute_units, info.memory_bytes);
}

// Cards of one model may report slightly different memory, and two drivers may offer the same card.
bool are_twins(const DeviceInfo& a, const DeviceInfo& b) {
  return a.identity.name == b.identity.name && a.identity.platform == b.identity.platform &&
         a.compute_units == b.compute_units;
}

// This process's place among its job's processes on this machine. MPI's launchers come first, because their ranks
// inherit the variables of the batch system that started them.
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

std::optional<std::size_t> best_device(const std::vector<FoundDevice>& devices, const std::string& wanted) {
  std::size_t index = 0;
  const auto [end, error] = std::from_chars(wanted.data(), wanted.data() + wanted.size(), index);
  if (error == std::errc() && *end == '\0' && index < devices.size()) return index;
  // A larger number may be a model, as in "4090"; one digit would match too much.
  if (error == std::errc() && wanted.size() == 1) return std::nullopt;

  const auto matches = [&](const tuning::DeviceIdentity& identity) {
    if (wanted == "gpu" || wanted == "cpu")
      return identity.kind == (wanted == "gpu" ? DeviceKind::gpu : DeviceKind::cpu);
    return folded(identity.name).find(wanted) != std::string::npos;
  };
  const FoundDevice* best = nullptr;
  for (const FoundDevice& found : devices) {
    if (matches(found.info.identity) && (best == nullptr || merit(found) > merit(*best))) best = &found;
  }
  if (best == nullptr) return std::nullopt;
  std::vector<std::size_t> twins;
  for (index = 0; index < devices.size(); ++index) {
    if (are_twins(devices[index].info, best->info)) twins.push_back(index);
  }
  return twins[local_rank() % twins.size()];
}

}  // namespace

std::size_t select_device(const std::vector<FoundDevice>& devices, const std::string& wanted, const Log& log) {
  if (const auto index = best_device(devices, folded(wanted))) {
    log.info("calls on host memory use device {}, {}", *index, devices[*index].info.identity.name);
    return *index;
  }
  std::string choices;
  for (std::size_t index = 0; index < devices.size(); ++index)
    choices += fmt::format("; {} is {}", index, devices[index].info.identity.name);
  const std::size_t best = best_device(devices, "").value_or(0);
  log.warn("BALLAST_DEVICE=\"{}\" matches no device (use gpu, cpu, part of a name or an index{}); using {}", wanted,
           choices, devices[best].info.identity.name);
  return best;
}

}  // namespace ballast::opencl
