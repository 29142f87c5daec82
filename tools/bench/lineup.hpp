#pragma once

#include <map>
#include <memory>
#include <nlohmann/json.hpp>
#include <optional>

#include "core/os/file.hpp"
#include "tools/bench/bench.hpp"
#include "tools/bench/contender.hpp"
#include "tools/trial/opencl_space.hpp"

namespace ballast::tools {

// How a peer is shown; a path stands for itself.
std::string peer_title(const std::string& name);

// Ballast and its peers on one device. Each is made at its first use, and kept with its buffers and its kernels.
class Lineup {
 public:
  explicit Lineup(const DeviceOptions& options) : opencl_(own_plugin("opencl"), abi_options(options)) {}

  // The OpenCL plugin alone, which lends its queue and answers questions; it is never timed.
  [[nodiscard]] const OpenedBackend& opencl() const { return opencl_; }

  Contender& ballast(const Setup& setup);
  // Throws if the peer is absent.
  Contender& peer(const std::string& name, const Setup& setup);

  // How many calls the setup's backend has computed; empty where it has the choice of several.
  [[nodiscard]] std::optional<Index> calls_computed(const Setup& setup);
  // The report's entries for the parameters that the problem has run on.
  [[nodiscard]] nlohmann::json parameters_used(const Setup& setup, const Problem& problem);
  // The setup, with its variant turned into a tuning file.
  [[nodiscard]] DeviceOptions device_options(const Setup& setup);

 private:
  OpenclSpace& device_space();
  const OpenedBackend& library(const Setup& setup);
  [[nodiscard]] nlohmann::json variant_entries(const std::string& variant) const;

  OpenedBackend opencl_;
  HostSpace host_space_;
  std::optional<OpenclSpace> device_space_;
  std::optional<TemporaryFolder> variant_files_;
  std::map<std::string, OpenedBackend> libraries_;
  std::map<std::string, std::unique_ptr<Contender>> contenders_;
};

}  // namespace ballast::tools
