// A rehearsal runs a self-check in a child process, to learn whether the check crashes or hangs its process.
#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include "backends/opencl/driver/time_limit.hpp"
#include "core/settings.hpp"

namespace ballast::opencl {

struct Rehearsal {
  enum class Outcome { survived, fatal, unknown };

  // The helper program writes these to its standard output.
  static constexpr std::string_view began = "<the check began>";
  static constexpr std::string_view ended = "<the check ended>";
  static constexpr std::string_view gave_up = "<the check gave up>";
  // A check that takes longer than this counts as hung.
  static constexpr std::chrono::seconds time_limit = hanging_time;

  Outcome outcome;
  std::string detail{};
};

// Runs a control request on the named device in the helper program, which is installed beside the plugin.
Rehearsal rehearse(const std::string& request, const std::string& device, const Settings& settings);

}  // namespace ballast::opencl
