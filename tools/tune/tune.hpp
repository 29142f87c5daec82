#pragma once

#include <optional>
#include <string>

#include "tools/check.hpp"

namespace ballast::tools {

struct TuneOptions : CheckOptions {
  std::optional<double> budget;  // seconds for all families and precisions together
  std::string output;            // empty for the device's file in the user's folder
  std::string size;              // empty for each shape class's own workload
  std::size_t jobs = 0;          // 0 for one a core
  double time_limit = 60;        // seconds for one step of one candidate
  bool restart = false;
};

// Fails if some shape class is left without parameters that are right.
Exit tune(const CommonOptions& common, const TuneOptions& options);

}  // namespace ballast::tools
