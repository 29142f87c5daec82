#pragma once

#include <cstdint>
#include <filesystem>
#include <limits>
#include <string>

#include "ballast/plugin.h"
#include "core/log.hpp"

namespace ballast {

enum class BackendKind { automatic, opencl, reference, system, plugin_path, misspelt };

// Holds the options of `open`, completed from the BALLAST_* environment variables. Strings are trimmed but keep their
// case.
struct Settings {
  std::string backend;
  std::string device;
  bool force_defaults = false;
  bool strict = false;
  bool verify = false;
  std::filesystem::path tuning_db;
  std::filesystem::path cache_dir;  // This is empty when there is no place for a cache.
  std::filesystem::path system_blas;
  std::filesystem::path report;
  std::uint64_t device_memory = std::numeric_limits<std::uint64_t>::max();
  LogLevel log_level = LogLevel::warn;
  ballast_host host{};

  [[nodiscard]] Log log() const { return {log_level, host}; }
  [[nodiscard]] BackendKind backend_kind() const;
  // Returns the error message for a misspelt backend.
  [[nodiscard]] std::string backend_complaint() const;
};

// `options` may be null. A variable with a bad value gets a warning and its default; a bad option is an Error.
Settings read_settings(const ballast_options* options);

// These options are fully specified, so that a plugin does not read the environment or warn again. They point into the
// settings, and into their own copies of the paths, which on Windows have wider letters than the ABI's.
class FullOptions : public ballast_options {
 public:
  explicit FullOptions(const Settings& settings);
  FullOptions(const FullOptions&) = delete;
  FullOptions& operator=(const FullOptions&) = delete;

 private:
  std::string tuning_db_, cache_dir_, system_blas_, report_;
};

enum class IntegerDouble { automatic, on, off };

// Reads BALLAST_INTEGER_DOUBLE. It is not among the options, because an older plugin refuses a field that it lacks.
IntegerDouble integer_double_setting(const Log& log = {LogLevel::off, {}});

// Returns the folder of the user's own tuning files, or an empty path if there is no home folder.
std::filesystem::path user_tuning_folder();

}  // namespace ballast
