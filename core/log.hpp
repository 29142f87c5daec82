#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <string>
#include <utility>

#include "ballast/plugin.h"

namespace ballast {

enum class LogLevel : std::uint32_t {
  off = BALLAST_LOG_OFF,
  warn = BALLAST_LOG_WARN,
  info = BALLAST_LOG_INFO,
  trace = BALLAST_LOG_TRACE,
};

// Writes lines to the host's log function, or else to stderr.
class Log {
 public:
  Log(LogLevel level, const ballast_host& host) : level_(level), sink_(host.log), context_(host.context) {}

  [[nodiscard]] bool shows(LogLevel level) const { return level <= level_; }
  void write(LogLevel level, const std::string& message) const;

  template <class... Args>
  void warn(fmt::format_string<Args...> format, Args&&... args) const {
    if (shows(LogLevel::warn)) write(LogLevel::warn, fmt::format(format, std::forward<Args>(args)...));
  }
  template <class... Args>
  void info(fmt::format_string<Args...> format, Args&&... args) const {
    if (shows(LogLevel::info)) write(LogLevel::info, fmt::format(format, std::forward<Args>(args)...));
  }
  template <class... Args>
  void trace(fmt::format_string<Args...> format, Args&&... args) const {
    if (shows(LogLevel::trace)) write(LogLevel::trace, fmt::format(format, std::forward<Args>(args)...));
  }

 private:
  LogLevel level_;
  decltype(ballast_host::log) sink_;
  void* context_;
};

}  // namespace ballast
