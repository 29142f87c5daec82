#pragma once

#include <cstdio>
#include <memory>
#include <string>

#include "core/os/file.hpp"

namespace ballast::tools {

// Has each process that is started from now on keep a report of its own, which counts however the process ends.
class ProcessReports {
 public:
  // `target` is a file for their sum, a pattern with %p for each on its own, or empty. Throws if it cannot be written.
  explicit ProcessReports(std::string target);

  // Writes the target, and the summary to stderr if asked. A failure is only a warning: the program has run.
  void finish(bool with_summary) const noexcept;

 private:
  struct Close {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };

  std::string target_;
  std::unique_ptr<std::FILE, Close> sum_file_;
  TemporaryFolder folder_;
};

}  // namespace ballast::tools
