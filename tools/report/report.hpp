#pragma once

#include <string>

#include "tools/check.hpp"

namespace ballast::tools {

struct ReportOptions : CheckOptions {
  std::string output = "ballast-report.json";
  double budget = 120;  // The tuner gets this many seconds. With 0, it does not run.
};

// Checks, times and tunes the selected device, and writes one file without personal data. The file is also a tuning
// file. Fails only if it cannot be written, since a report of failures is as useful as any.
Exit report(const CommonOptions& common, const ReportOptions& options);

}  // namespace ballast::tools
