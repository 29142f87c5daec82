#include "core/settings.hpp"

#include <array>
#include <locale>
#include <optional>
#include <sstream>
#include <string_view>
#include <vector>

#include "core/abi_struct.hpp"
#include "core/os/conventions.hpp"
#include "core/os/process.hpp"
#include "core/text.hpp"

namespace ballast {
namespace {

namespace fs = std::filesystem;

std::string text_setting(const char* option, const char* name) {
  return std::string(trimmed(option != nullptr ? option : variable(name).value_or("")));
}

// The path is made absolute, so that it stays valid if the host changes its working directory later.
fs::path path_setting(const char* option, const char* variable) {
  const fs::path path = text_setting(option, variable);
  std::error_code ignored;
  return path.empty() ? path : fs::absolute(path, ignored);
}

// The XDG variables count on every system, for those who set them.
fs::path own_folder(const char* xdg_variable, const char* under_home) {
  if (const fs::path base = text_setting(nullptr, xdg_variable); base.is_absolute()) return base / "ballast";
  const fs::path home = text_setting(nullptr, this_system.home_variable);
  return home.is_absolute() ? home / under_home : fs::path();
}

std::optional<bool> parse_switch(std::string_view word) {
  if (word == "1" || word == "true" || word == "on" || word == "yes") return true;
  if (word == "0" || word == "false" || word == "off" || word == "no") return false;
  return std::nullopt;
}

std::optional<LogLevel> parse_log_level(std::string_view word) {
  if (word == "off") return LogLevel::off;
  if (word == "warn") return LogLevel::warn;
  if (word == "info") return LogLevel::info;
  if (word == "trace") return LogLevel::trace;
  return std::nullopt;
}

std::optional<std::uint64_t> parse_bytes(std::string_view word) {
  double number = 0;
  // Apple's library has no from_chars for a double.
  const std::size_t length = std::min(word.find_first_not_of("0123456789."), word.size());
  std::istringstream digits{std::string(word.substr(0, length))};
  digits.imbue(std::locale::classic());
  const bool is_number = digits >> number && digits.eof();
  std::string_view unit = trimmed(word.substr(length));
  if (const auto power = std::string_view("kmgt").find(unit.substr(0, 1)); !unit.empty() && power < 4) {
    number *= static_cast<double>(std::uint64_t{1024} << (10 * power));
    unit.remove_prefix(unit.ends_with("ib") ? 2 : 1);
  }
  const bool valid = is_number && (unit.empty() || unit == "b") && number >= 1 && number < 0x1p63;
  return valid ? std::optional(static_cast<std::uint64_t>(number)) : std::nullopt;
}

// Leaves `value` at its default when the variable is unset or bad.
template <class Value, class Parser>
void read_variable(Value& value, const char* variable, Parser parse, std::string_view valid, const Log& log) {
  const std::string text = text_setting(nullptr, variable);
  if (text.empty()) return;
  if (const auto parsed = parse(folded(text))) {
    value = *parsed;
  } else {
    log.warn("{}=\"{}\" is not valid ({}); using the default", variable, text, valid);
  }
}

bool switch_setting(std::uint32_t option, const char* variable, const Log& log) {
  if (option > BALLAST_SWITCH_OFF) throw Error(Status::invalid, "options: {} is not a BALLAST_SWITCH_* value", option);
  bool value = option == BALLAST_SWITCH_ON;
  if (option == BALLAST_SWITCH_DEFAULT) {
    read_variable(value, variable, parse_switch, "use 1/0, true/false, on/off or yes/no", log);
  }
  return value;
}

}  // namespace

BackendKind Settings::backend_kind() const {
  const std::string word = folded(backend);
  if (word.empty() || word == "auto") return BackendKind::automatic;
  if (word == "opencl") return BackendKind::opencl;
  if (word == "reference") return BackendKind::reference;
  if (word == "system") return BackendKind::system;
  const bool is_path = has_folder(word) || word.find(this_system.library_suffix) != std::string::npos;
  return is_path ? BackendKind::plugin_path : BackendKind::misspelt;
}

std::string Settings::backend_complaint() const {
  return fmt::format("BALLAST_BACKEND=\"{}\" is not valid (use auto, opencl, reference, system or a plugin's path)",
                     backend);
}

Settings read_settings(const ballast_options* options) {
  const ballast_options given = options != nullptr ? read_request(options, "options") : ballast_options{};
  if (given.log > BALLAST_LOG_TRACE)
    throw Error(Status::invalid, "options: {} is not a BALLAST_LOG_* value", given.log);
  Settings settings;
  if (given.host != nullptr) settings.host = read_known_fields(given.host, "options.host");
  if (given.log == BALLAST_LOG_DEFAULT) {
    read_variable(settings.log_level, "BALLAST_LOG", parse_log_level, "use off, warn, info or trace", settings.log());
  } else {
    settings.log_level = static_cast<LogLevel>(given.log);
  }
  const Log log = settings.log();
  settings.backend = text_setting(given.backend, "BALLAST_BACKEND");
  settings.device = text_setting(given.device, "BALLAST_DEVICE");
  settings.force_defaults = switch_setting(given.force_defaults, "BALLAST_FORCE_DEFAULTS", log);
  settings.strict = switch_setting(given.strict, "BALLAST_STRICT", log);
  settings.verify = switch_setting(given.verify, "BALLAST_VERIFY", log);
  settings.tuning_db = path_setting(given.tuning_db, "BALLAST_TUNING_DB");
  settings.cache_dir = path_setting(given.cache_dir, "BALLAST_CACHE_DIR");
  if (settings.cache_dir.empty()) settings.cache_dir = own_folder("XDG_CACHE_HOME", this_system.cache_folder);
  settings.system_blas = text_setting(given.system_blas, "BALLAST_SYSTEM_BLAS");
  settings.report = path_setting(given.report, "BALLAST_REPORT");
  if (given.device_memory == 0) {
    read_variable(settings.device_memory, "BALLAST_DEVICE_MEMORY", parse_bytes, "use a size such as 512M or 2G", log);
  } else {
    settings.device_memory = given.device_memory;
  }
  return settings;
}

FullOptions::FullOptions(const Settings& settings)
    : tuning_db_(settings.tuning_db.string()),
      cache_dir_(settings.cache_dir.string()),
      system_blas_(settings.system_blas.string()),
      report_(settings.report.string()) {
  const auto as_switch = [](bool on) -> std::uint32_t { return on ? BALLAST_SWITCH_ON : BALLAST_SWITCH_OFF; };
  ballast_options& options = *this;
  options = {.size = sizeof(ballast_options),
             .force_defaults = as_switch(settings.force_defaults),
             .strict = as_switch(settings.strict),
             .verify = as_switch(settings.verify),
             .log = static_cast<std::uint32_t>(settings.log_level),
             .reserved = 0,
             .backend = settings.backend.c_str(),
             .device = settings.device.c_str(),
             .tuning_db = tuning_db_.c_str(),
             .cache_dir = cache_dir_.c_str(),
             .system_blas = system_blas_.c_str(),
             .report = report_.c_str(),
             .device_memory = settings.device_memory,
             .host = settings.host.size != 0 ? &settings.host : nullptr};
}

IntegerDouble integer_double_setting(const Log& log) {
  const auto parse = [](std::string_view word) -> std::optional<IntegerDouble> {
    if (const auto is_on = parse_switch(word)) return *is_on ? IntegerDouble::on : IntegerDouble::off;
    return word == "auto" ? std::optional(IntegerDouble::automatic) : std::nullopt;
  };
  IntegerDouble setting = IntegerDouble::automatic;
  read_variable(setting, "BALLAST_INTEGER_DOUBLE", parse, "use auto, on or off", log);
  return setting;
}

fs::path user_tuning_folder() {
  const fs::path folder = own_folder("XDG_DATA_HOME", this_system.data_folder);
  return folder.empty() ? folder : folder / "tuning";
}

}  // namespace ballast
