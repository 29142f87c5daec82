#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "core/os/file.hpp"

namespace ballast::tools {

// Runs commands that print JSON, each in a fresh process. It unpacks the scripts that are built into this command.
class ScriptRunner {
 public:
  struct Reply {
    nlohmann::json output;
    double seconds;  // from before the process starts until it has ended
  };

  ScriptRunner();

  // A script, or a free name for a file that goes away with this object.
  [[nodiscard]] std::string path(std::string_view name) const { return folder_ / name; }
  // Throws, with the last line of its standard error, if the command fails or prints something else.
  [[nodiscard]] static Reply run(const std::vector<std::string>& command);

 private:
  TemporaryFolder folder_;
};

}  // namespace ballast::tools
