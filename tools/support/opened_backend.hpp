#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string_view>
#include <vector>

#include "ballast/call.hpp"
#include "tools/command.hpp"

namespace ballast::tools {

// The result points into `options`.
ballast_options abi_options(const DeviceOptions& options);

// One of Ballast's own plugins, without libballast's fallback in front of it.
const ballast_plugin& own_plugin(std::string_view name);

// Every failure of the backend is thrown as an Error with its cause.
class OpenedBackend {
 public:
  OpenedBackend(const ballast_plugin& plugin, const ballast_options& options);
  OpenedBackend(const OpenedBackend&) = delete;
  OpenedBackend& operator=(const OpenedBackend&) = delete;
  ~OpenedBackend() { plugin_.close(backend_); }

  [[nodiscard]] std::vector<ballast_device> devices() const;
  [[nodiscard]] ballast_device selected_device() const;
  void run(const AbiCall& call) const { require(plugin_.run(backend_, call.get())); }
  [[nodiscard]] nlohmann::json report() const;
  // A request to the OpenCL plugin; backends/opencl/control/ describes them.
  nlohmann::json control(const nlohmann::json& request) const;  // NOLINT(modernize-use-nodiscard)

 private:
  void require(ballast_status status) const;
  [[nodiscard]] const void* extension(const char* name) const;

  const ballast_plugin& plugin_;
  ballast_backend* backend_ = nullptr;
};

nlohmann::json to_json(const ballast_device& device);

}  // namespace ballast::tools
