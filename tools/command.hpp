// Declares the types that all subcommands share.
#pragma once

#include <stdexcept>
#include <string>

namespace ballast::tools {

enum class Exit { good = 0, failed = 1, usage = 2 };

// Reports a mistake in the command line that the parser cannot see, but a subcommand can.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A field that is left empty takes its value from the BALLAST_* variables.
struct DeviceOptions {
  std::string device;
  std::string tuning_db;
  bool force_defaults = false;
};

struct CommonOptions : DeviceOptions {
  bool json = false;
};

}  // namespace ballast::tools
