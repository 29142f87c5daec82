#pragma once

#include <filesystem>

namespace ballast {

// Returns `cores`, or fewer if a cgroup of this process has a lower CPU quota. `root` is the root of the file system.
int cores_within_cgroups(int cores, const std::filesystem::path& root);

}  // namespace ballast
