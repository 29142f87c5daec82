#pragma once

#include <span>
#include "core/embedded_file.hpp"

namespace ballast {

// Returns the JSON files under tuning_db/, which the build embeds.
std::span<const EmbeddedFile> shipped_tuning_files();

}  // namespace ballast
