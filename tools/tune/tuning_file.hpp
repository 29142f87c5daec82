#pragma once

#include <filesystem>
#include <nlohmann/json_fwd.hpp>

#include "tools/support/output.hpp"

namespace ballast::tools {

// Throws unless `save_entry` could write the file without losing what it holds, so that no tuning time is spent in
// vain.
void require_savable(const std::filesystem::path& file);

// Replaces the entry for the same device, family, precision and shape, and keeps all others. The file is replaced
// atomically. Comments cannot be written back, so a file that has some is first copied to FILE.bak.
void save_entry(const std::filesystem::path& file, const nlohmann::json& entry, const Output& out);

}  // namespace ballast::tools
