// The folders of the cache are private: a binary in one is code that runs in the host's process.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ballast::opencl {

// Makes `name` under the cache folder, for this user alone. Empty if that cannot be done, or others could write there.
std::filesystem::path private_folder(const std::filesystem::path& cache_dir, std::string_view name);

// It leaves out what cannot be listed.
std::vector<std::filesystem::path> files_in(const std::filesystem::path& folder);

// The user may keep files of their own in the folder. These tell ours from theirs, by name and by content.

// In `pattern`, '#' stands for a hexadecimal digit and '?' for a letter or digit.
bool has_pattern(std::string_view text, std::string_view pattern);
// Up to `count` bytes of a regular file. Nothing for a link, a folder, a pipe or a file that cannot be read.
std::optional<std::string> start_of(const std::filesystem::path& file, std::size_t count);

}  // namespace ballast::opencl
