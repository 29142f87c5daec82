#pragma once

#include <cstdint>
#include <filesystem>
#include <limits>
#include <string>

#include "ballast/plugin.h"
#include "core/log.hpp"

namespace ballast {

enum class BackendKind { automatic, opencl, reference, system, plugin_path, misspelt };

// The options of `open`, completed from the BALLAST_* variables. Texts are trimmed and keep their case.
struct Settings {
  std::string backend;
  std::string device;
  bool force_defaults = false;
  bool strict = false;
  bool verify = false;
  std::filesystem::path tuning_db;
  std::filesystem::path cache_dir;  // empty when there is no place for a cache
  std::filesystem::path system_blas;
  std::filesystem::path report;
  std::uint64_t device_memory = std::numeric_limits<std::uint64_t>::max();
  LogLevel log_level = LogLevel::warn;
  ballast_host host{};

  [[nodiscard]] Log log() const { return {log_level, host}; }
  [[nodiscard]] BackendKind backend_kind() const;
  // What to say of a misspelt backend.
  [[nodiscard]] std::string backend_complaint() const;
};

// `options` may be null. A variable with a bad value gets a warning and its default; a bad option is an Error.
Settings read_settings(const ballast_options* options);

// Options that leave a plugin nothing to read, or warn about, again. They point into `settings`.
ballast_options to_options(const Settings& settings);

// Where the user's own tuning files are; empty without a home folder.
std::filesystem::path user_tuning_folder();

}  // namespace ballast
