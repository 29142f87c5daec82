#pragma once

#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "tools/command.hpp"

namespace ballast::tools {

// The words that start this same program again, on the same device and parameters.
std::vector<std::string> own_command(const char* subcommand, const DeviceOptions& device);

// Each worker holds a context on the device.
inline constexpr std::size_t most_workers = 16;

// Child processes that answer requests (serve.hpp), so that a kernel which crashes or hangs costs one request.
// Every reply has a "verdict" and a "reason". Beside the plugin's verdicts there are "crashed", "timed out", and
// "error" for a failure that no kernel is to blame for.
class Workers {
 public:
  // `variables` are NAME=value settings for the children's environment.
  Workers(std::size_t count, const DeviceOptions& options, double time_limit,
          const std::vector<std::string>& variables = {});
  ~Workers();

  [[nodiscard]] std::size_t size() const { return workers_.size(); }

  // Always goes to the first worker, so that only it holds large operands.
  nlohmann::json ask(const nlohmann::json& request);
  // Spreads the requests over the workers; the replies are in their order.
  std::vector<nlohmann::json> ask_all(const std::vector<nlohmann::json>& requests);

 private:
  class Worker;

  std::vector<std::unique_ptr<Worker>> workers_;
};

}  // namespace ballast::tools
