#pragma once

#include <span>
#include "core/embedded_file.hpp"

namespace ballast {

// The JSON files under tuning_db/, which the build compiles in.
std::span<const EmbeddedFile> shipped_tuning_files();

}  // namespace ballast
