// Says where Ballast's own files are, in a build folder and in an installed tree alike.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace ballast {

// Returns the folder of the plugins, given the file of libballast.
std::filesystem::path plugin_folder_of(const std::filesystem::path& library);

// `backend` is "opencl", "reference" or "system".
std::string plugin_file_name(std::string_view backend);

}  // namespace ballast
