#pragma once

#include <filesystem>

namespace ballast {

// `cores`, or fewer if a control group of this process, as a container has, allows less processor time.
int cores_within_quota(int cores, const std::filesystem::path& root = "/");

}  // namespace ballast
