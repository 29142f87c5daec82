// What all subcommands share.
#pragma once

#include <stdexcept>
#include <string>

namespace ballast::tools {

enum class Exit { good = 0, failed = 1, usage = 2 };

// A mistake in the command line that only a subcommand can see.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// What is left empty comes from the BALLAST_* variables.
struct DeviceOptions {
  std::string device;
  std::string tuning_db;
  bool force_defaults = false;
};

struct CommonOptions : DeviceOptions {
  bool json = false;
};

}  // namespace ballast::tools
