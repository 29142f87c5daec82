// The folders of the cache are private: a binary in one is code that runs in the host's process.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ballast::opencl {

// Creates the folder `name` under the cache folder, for this user alone. Returns an empty path if that fails, or if
// other users could write there.
std::filesystem::path private_folder(const std::filesystem::path& cache_dir, std::string_view name);

// Lists a folder, and silently leaves out what cannot be listed.
std::vector<std::filesystem::path> files_in(const std::filesystem::path& folder);

// Users may keep their own files in the folder. The next two functions recognise ours by name and by content.

// In `pattern`, '#' stands for a hexadecimal digit and '?' for a letter or digit.
bool has_pattern(std::string_view text, std::string_view pattern);
// Reads the first `count` bytes or fewer. Returns nothing for a link, a folder, a pipe or an unreadable file.
std::optional<std::string> start_of(const std::filesystem::path& file, std::size_t count);

}  // namespace ballast::opencl
