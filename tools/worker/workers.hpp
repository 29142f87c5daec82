#pragma once

#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "tools/command.hpp"

namespace ballast::tools {

// Returns the command line that runs a subcommand of this program with the same device and tuning options.
std::vector<std::string> own_command(const char* subcommand, const DeviceOptions& device);

// The number of workers is limited, because each holds a context on the device.
inline constexpr std::size_t most_workers = 16;

// A worker is a child process that answers requests (see serve.hpp), so a kernel that crashes or hangs costs only one
// request. A reply about a kernel has a "verdict" and a "reason". Besides the plugin's verdicts there are "crashed",
// "timed out", and "error" for a failure that no kernel caused.
class Workers {
 public:
  // `variables` are NAME=value settings for the children's environment.
  Workers(std::size_t count, const DeviceOptions& options, double time_limit,
          const std::vector<std::string>& variables = {});
  ~Workers();

  [[nodiscard]] std::size_t size() const { return workers_.size(); }

  // Sends the request to the first worker, so that only that one holds large operands.
  nlohmann::json ask(const nlohmann::json& request);
  // Spreads the requests over the workers, and returns the replies in the order of the requests.
  std::vector<nlohmann::json> ask_all(const std::vector<nlohmann::json>& requests);

 private:
  class Worker;

  std::vector<std::unique_ptr<Worker>> workers_;
};

// Fills the program cache by having workers answer these requests, if there are cores to spare. It ignores the replies,
// since the caller meets any fault again.
void build_ahead(const DeviceOptions& device, const std::vector<nlohmann::json>& requests);

}  // namespace ballast::tools
