#pragma once

#include <filesystem>
#include <string>

namespace ballast {

// With the cause that errno holds.
[[noreturn]] void throw_cannot_write(const std::filesystem::path& path);

// The file changes at once or not at all, and keeps its permissions.
void replace_file(const std::filesystem::path& file, const std::string& text);

}  // namespace ballast
