#pragma once

#include <filesystem>
#include <mutex>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "ballast/call.hpp"

namespace ballast::test {

// The built plugin of this name: "opencl", "reference" or "system".
std::filesystem::path plugin_file(const std::string& name);

// A backend opened as a framework would: through dlopen and plugin.h alone. It collects the backend's warnings.
class OpenedPlugin {
 public:
  explicit OpenedPlugin(const std::filesystem::path& file, ballast_options options = {});
  OpenedPlugin(const OpenedPlugin&) = delete;
  OpenedPlugin& operator=(const OpenedPlugin&) = delete;
  ~OpenedPlugin();

  [[nodiscard]] const ballast_plugin& table() const { return *table_; }
  [[nodiscard]] ballast_backend* backend() const { return backend_; }

  Status run(const Call& call) const;
  [[nodiscard]] std::string last_error() const { return table_->last_error(); }
  [[nodiscard]] nlohmann::json report() const;
  // How many calls the report says that this backend computed.
  [[nodiscard]] Index calls_on(const std::string& backend) const;
  // A request to the OpenCL plugin's control extension. Throws if it fails.
  [[nodiscard]] nlohmann::json control(const nlohmann::json& request) const;
  [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }

 private:
  const ballast_plugin* table_ = nullptr;
  ballast_backend* backend_ = nullptr;
  std::mutex mutex_;
  std::vector<std::string> warnings_;
};

}  // namespace ballast::test
