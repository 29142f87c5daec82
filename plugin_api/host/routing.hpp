// Whether `auto` should send a call on host memory to an OpenCL device.
#pragma once

#include <atomic>
#include <functional>
#include <string_view>

#include "support/backend.hpp"

namespace ballast::host {

struct Route {
  bool to_device;
  std::string_view reason;
};

struct Processor {
  int cores;
  bool has_system_blas;
};

class Router {
 public:
  explicit Router(Processor processor) : processor_(processor) {}

  // `ask_device` starts the driver, so it is called only once that is worth while.
  Route route(const Call& call, const std::function<Ability()>& ask_device);

  // No call with fewer real operations goes to the device, or brings its start nearer.
  [[nodiscard]] double flop_floor() const;

 private:
  [[nodiscard]] double cpu_rate() const;

  Processor processor_;
  std::atomic<double> seconds_passed_up_{0};
};

}  // namespace ballast::host
