// The folders of the cache are private: a binary in one is code that runs in the host's process.
#pragma once

#include <sys/stat.h>
#include <filesystem>
#include <string_view>
#include <vector>

namespace ballast::opencl {

bool only_we_can_write(const struct stat& facts);

// Makes `name` under the cache folder, for this user alone. Empty if that cannot be done, or others could write there.
std::filesystem::path private_folder(const std::filesystem::path& cache_dir, std::string_view name);

// As many as can be listed.
std::vector<std::filesystem::path> files_in(const std::filesystem::path& folder);

}  // namespace ballast::opencl
