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

// The words that an option parser may see: for `ballast run` those before "--", as it would alter the program's.
std::span<char*> own_words(std::span<char*> command_line);

// The program starts after "--", or at the first of the `unparsed` words that end `own_words`.
// Gives its exit status, or ends this process with the signal that ended it.
int run_on_ballast(const RunOptions& options, std::span<char*> command_line, std::size_t unparsed);

}  // namespace ballast::tools
