#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "tools/command.hpp"
#include "tools/run/libraries.hpp"

namespace ballast::tools {

struct RunOptions : DeviceOptions {
  std::string backend;
  std::string report;
  bool strict = false;
  bool summary = false;
  LibraryOptions libraries;
};

// Opens Ballast as the environment says, and throws if that fails. A strict run does this first, in a child process.
Exit try_settings();

// Returns the arguments that the option parser may see. For `ballast run` these end before "--", because the parser
// would alter the program's arguments.
std::span<char*> own_words(std::span<char*> command_line);

// Runs the program whose command starts after "--", or else is the last `unparsed` arguments of `own_words`. Returns
// its exit status, or ends this process with the signal that ended the program.
int run_on_ballast(const RunOptions& options, std::span<char*> command_line, std::size_t unparsed);

}  // namespace ballast::tools
