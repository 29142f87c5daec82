#include "core/log.hpp"

#include <cstdio>

namespace ballast {

void Log::write(LogLevel level, const std::string& message) const {
  if (!shows(level)) return;
  if (sink_ != nullptr) return sink_(context_, static_cast<std::uint32_t>(level), message.c_str());
  std::fprintf(stderr, "ballast: %s%s\n", level == LogLevel::warn ? "warning: " : "", message.c_str());
}

}  // namespace ballast
