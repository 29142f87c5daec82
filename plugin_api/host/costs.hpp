// The numbers behind `auto`: estimates until `ballast calibrate` has measured them on this machine.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "support/log.hpp"
#include "support/types.hpp"

namespace ballast::host {

// Real operations a second.
struct Rates {
  double float32 = 0;
  double float64 = 0;

  [[nodiscard]] double of(Type type) const { return needs_float64(type) ? float64 : float32; }
  bool operator==(const Rates&) const = default;
};

struct Costs {
  std::string device;  // the one that was measured; empty for estimates
  Rates cpu_core;      // the system BLAS, for each core
  Rates device_rates;
  double transfer_rate = 0;  // bytes a second, between ordinary host memory and the device
  double call_seconds = 0;   // a call on host memory that has nothing to move or compute
  double start_seconds = 0;  // the driver's start and the first self-check

  bool operator==(const Costs&) const = default;
};

Costs estimated_costs(int cores);

// In the user's data folder; empty without one.
std::filesystem::path costs_file();
// None if there is no such file. A bad one gets a warning with the cause.
std::optional<Costs> read_costs(const std::filesystem::path& file, const Log& log);
std::string costs_json(const Costs& costs);

}  // namespace ballast::host
