// OpenBLAS is the CPU baseline, so a figure means little without the kernel set that it chose.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string>

namespace ballast::tools {

inline constexpr const char* openblas_file = "libopenblas.so.0";

// If a variable overrides OpenBLAS's own choice of kernels, runs this command again without it and does not return.
// Unsetting would come too late for a preloaded OpenBLAS, and for the environment that workers are given.
void restart_without_openblas_overrides(std::span<char* const> words);

// The system's OpenBLAS as "library", "config" and "kernels", or null if there is none.
nlohmann::json system_openblas();
std::string openblas_text(const nlohmann::json& openblas);

}  // namespace ballast::tools
