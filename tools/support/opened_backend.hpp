#pragma once

#include <filesystem>
#include <nlohmann/json_fwd.hpp>
#include <string_view>
#include <vector>

#include "ballast/call.hpp"
#include "ballast/lapack_call.hpp"
#include "tools/command.hpp"

namespace ballast::tools {

// The result points into `options`.
ballast_options abi_options(const DeviceOptions& options);

// Loads a plugin's table directly, so that libballast's fallback is not in front of it.
const ballast_plugin& load_plugin(const std::filesystem::path& file);

// Returns the path of a shipped plugin: "opencl", "reference" or "system".
std::filesystem::path own_plugin_file(std::string_view name);
inline const ballast_plugin& own_plugin(std::string_view name) { return load_plugin(own_plugin_file(name)); }

// Owns an open backend, and throws each of its failures as an Error with the cause.
class OpenedBackend {
 public:
  OpenedBackend(const ballast_plugin& plugin, const ballast_options& options);
  OpenedBackend(const OpenedBackend&) = delete;
  OpenedBackend& operator=(const OpenedBackend&) = delete;
  ~OpenedBackend() { plugin_.close(backend_); }

  [[nodiscard]] const ballast_plugin& table() const { return plugin_; }
  [[nodiscard]] ballast_backend* backend() const { return backend_; }
  [[nodiscard]] AbiCall abi_form(const Call& call) const { return AbiCall(call, plugin_.abi_minor); }
  [[nodiscard]] bool is_able(const Call& call) const {
    return plugin_.query(backend_, abi_form(call).get()) != BALLAST_UNABLE;
  }

  [[nodiscard]] std::vector<ballast_device> devices() const;
  [[nodiscard]] ballast_device selected_device() const;
  void run(const AbiCall& call) const { require(plugin_.run(backend_, call.get())); }
  void run(const LapackCall& call) const;
  [[nodiscard]] nlohmann::json report() const;
  // Sends a control request to the OpenCL plugin. backends/opencl/entry/control/ describes the requests.
  nlohmann::json control(const nlohmann::json& request) const;
  [[nodiscard]] const void* extension(const char* name) const;

 private:
  void require(ballast_status status) const;

  const ballast_plugin& plugin_;
  ballast_backend* backend_ = nullptr;
};

nlohmann::json to_json(const ballast_device& device);

}  // namespace ballast::tools
