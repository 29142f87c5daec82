#pragma once

#include <span>
#include <string>

#include "tools/check.hpp"

namespace ballast::tools {

struct PluginCheckOptions {
  std::string backend = "opencl";  // This is a plugin's path, or the name of a shipped one.
  // These two are set in a child process, which applies one rule and writes the result to the file `answer`.
  std::string rule;
  std::string answer;
};

// Tests a plugin against plugin.h, on host memory.
Exit check_plugin(const CommonOptions& common, const CheckOptions& options, const PluginCheckOptions& plugin,
                  std::span<char* const> command_line);

}  // namespace ballast::tools
