#pragma once

#include <map>
#include <memory>
#include <nlohmann/json.hpp>
#include <optional>

#include "core/os/file.hpp"
#include "tools/bench/bench.hpp"
#include "tools/bench/contender.hpp"
#include "tools/bench/peers/cusolver.hpp"
#include "tools/trial/opencl_space.hpp"

namespace ballast::tools {

// Returns the name under which a peer is shown. A path is returned unchanged.
std::string peer_title(const std::string& name);

// Holds Ballast and its peers for one device. Each is created on first use, and keeps its buffers and kernels.
class Lineup {
 public:
  explicit Lineup(const DeviceOptions& options) : opencl_(own_plugin("opencl"), abi_options(options)) {}

  // Returns the bare OpenCL plugin, which provides the queue and answers queries. It is never timed.
  [[nodiscard]] const OpenedBackend& opencl() const { return opencl_; }

  OpenclSpace& device_space();
  const OpenedBackend& library(const Setup& setup);
  Contender& ballast(const Setup& setup);
  // These two throw if the peer is absent.
  Contender& peer(const std::string& name, const Setup& setup);
  Cusolver& cusolver() { return cusolver_ ? *cusolver_ : cusolver_.emplace(device_space()); }

  // Returns how many calls the setup's backend has computed, or nothing for `auto`, which may use several backends.
  [[nodiscard]] std::optional<Index> calls_computed(const Setup& setup);
  // Returns the report's entries for the kernel parameters that the problem ran with.
  [[nodiscard]] nlohmann::json parameters_used(const Setup& setup, const Problem& problem);
  // Returns the setup's device options. If the setup names a variant, they name a tuning file that selects it.
  [[nodiscard]] DeviceOptions device_options(const Setup& setup);

 private:
  [[nodiscard]] nlohmann::json variant_entries(const std::string& variant) const;

  OpenedBackend opencl_;
  HostSpace host_space_;
  std::optional<OpenclSpace> device_space_;
  std::optional<Cusolver> cusolver_;
  std::optional<TemporaryFolder> variant_files_;
  std::map<std::string, OpenedBackend> libraries_;
  std::map<std::string, std::unique_ptr<Contender>> contenders_;
};

}  // namespace ballast::tools
