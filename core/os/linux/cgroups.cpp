#include "core/os/linux/cgroups.hpp"

#include <algorithm>
#include <fstream>

#include "core/integers.hpp"

namespace ballast {
namespace {

// A number that is absent, or is the word "max", reads as 0.
std::pair<Index, Index> numbers_in(const std::filesystem::path& file) {
  std::ifstream stream(file);
  stream.imbue(std::locale::classic());
  std::pair<Index, Index> numbers;
  stream >> numbers.first >> numbers.second;
  return numbers;
}

}  // namespace

int cores_within_cgroups(int cores, const std::filesystem::path& root) {
  Index allowed = cores;
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string id, controllers, path;
       std::getline(groups, id, ':') && std::getline(groups, controllers, ':') && std::getline(groups, path);) {
    // Cgroups v2 has one unnamed hierarchy, and v1 has one for each set of controllers.
    const bool unified = controllers.empty();
    if (!unified && ("," + controllers + ",").find(",cpu,") == std::string::npos) continue;
    std::filesystem::path folder = root / "sys/fs/cgroup" / controllers;
    // The quota of every ancestor applies too.
    for (const std::filesystem::path& part : std::filesystem::path(path)) {
      folder /= part.relative_path();
      const auto [quota, period] = unified ? numbers_in(folder / "cpu.max")
                                           : std::pair(numbers_in(folder / "cpu.cfs_quota_us").first,
                                                       numbers_in(folder / "cpu.cfs_period_us").first);
      if (quota > 0 && period > 0) allowed = std::min(allowed, divide_up(quota, period));
    }
  }
  return static_cast<int>(allowed);
}

}  // namespace ballast
