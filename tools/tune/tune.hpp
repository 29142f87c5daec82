#pragma once

#include <optional>
#include <string>

#include "tools/check.hpp"

namespace ballast::tools {

struct TuneOptions : CheckOptions {
  std::optional<double> budget;  // This is in seconds, for all families and precisions together.
  std::string output;            // If it is empty, the device's file in the user's folder is written.
  std::string size;              // If it is empty, each shape class uses its own workload.
  std::size_t jobs = 0;          // Zero starts one worker per core, up to `most_workers`.
  double time_limit = 60;        // This is in seconds, for one step of one candidate.
  bool restart = false;
};

// Fails if no correct parameters are found for some shape class.
Exit tune(const CommonOptions& common, const TuneOptions& options);

}  // namespace ballast::tools
