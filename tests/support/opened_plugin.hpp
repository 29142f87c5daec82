#pragma once

#include <filesystem>
#include <mutex>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "ballast/call.hpp"

namespace ballast::test {

// Returns the path of a built plugin: "opencl", "reference" or "system".
std::filesystem::path plugin_file(const std::string& name);

// Opens a backend as a framework would, using only dlopen and plugin.h. It collects the backend's warnings.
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
  // Returns how many calls the named backend computed, according to the report.
  [[nodiscard]] Index calls_on(const std::string& backend) const;
  // Sends a request to the OpenCL plugin's control extension. Throws if it fails.
  [[nodiscard]] nlohmann::json control(const nlohmann::json& request) const;
  [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }

 private:
  const ballast_plugin* table_ = nullptr;
  ballast_backend* backend_ = nullptr;
  std::mutex mutex_;
  std::vector<std::string> warnings_;
};

}  // namespace ballast::test
