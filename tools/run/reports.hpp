#pragma once

#include <cstdio>
#include <memory>
#include <string>

#include "core/os/file.hpp"

namespace ballast::tools {

// Makes every process that is started from now on keep its own report, which is collected however the process ends.
class ProcessReports {
 public:
  // `target` is a file for the merged report, a pattern with %p for one file per process, or empty. Throws if the file
  // for the merged report cannot be written.
  explicit ProcessReports(std::string target);

  // Returns whether any process has reached Ballast.
  [[nodiscard]] bool has_any() const;

  // Writes the target, and a summary to stderr if asked. A failure is only a warning, because the program has already
  // run.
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
