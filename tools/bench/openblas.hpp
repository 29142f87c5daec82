// OpenBLAS is the CPU baseline, and its speed depends on the kernels that it chose, so the benchmark reports them.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string>

namespace ballast::tools {

// Returns the name that loads the system's OpenBLAS.
std::string openblas_file();

// If an environment variable overrides OpenBLAS's choice of kernels, restarts this command without it and does not
// return. Just unsetting it would be too late for a preloaded OpenBLAS, and for the environment that workers inherit.
void restart_without_openblas_overrides(std::span<char* const> words);

// Describes the system's OpenBLAS with the fields "library", "config" and "kernels". Returns null if there is none.
nlohmann::json system_openblas();
std::string openblas_text(const nlohmann::json& openblas);

}  // namespace ballast::tools
