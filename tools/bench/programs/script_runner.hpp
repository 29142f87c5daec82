#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "core/os/file.hpp"

namespace ballast::tools {

// Runs commands that print JSON, each in a child process. It unpacks the embedded scripts into a temporary folder.
class ScriptRunner {
 public:
  struct Reply {
    nlohmann::json output;
    double seconds;  // This is the wall time from just before the process starts until it has ended.
  };

  ScriptRunner();

  // Returns the path of a script, or of a scratch file that is deleted with this object.
  [[nodiscard]] std::string path(std::string_view name) const { return (folder_ / name).string(); }
  // Throws if the command fails or prints no JSON object. The message includes the last line of its standard error.
  [[nodiscard]] static Reply run(const std::vector<std::string>& command);

 private:
  TemporaryFolder folder_;
};

}  // namespace ballast::tools
