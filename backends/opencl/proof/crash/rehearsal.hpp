// Runs a self-check in a child process, to learn whether it kills the process that runs it.
#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include "core/settings.hpp"

namespace ballast::opencl {

struct Rehearsal {
  enum class Outcome { survived, fatal, unknown };

  // What the helper writes to its standard output.
  static constexpr std::string_view began = "<the check began>";
  static constexpr std::string_view ended = "<the check ended>";
  static constexpr std::string_view gave_up = "<the check gave up>";
  // A check that has not ended by then has hung.
  static constexpr std::chrono::seconds time_limit{120};

  Outcome outcome;
  std::string detail{};
};

// Passes a control request to the helper program that lies beside the plugin, for the device of this name.
Rehearsal rehearse(const std::string& request, const std::string& device, const Settings& settings);

}  // namespace ballast::opencl
