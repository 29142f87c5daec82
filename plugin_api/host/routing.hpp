// Whether `auto` should send a call on host memory to an OpenCL device. No clock has a say, so that a program's calls
// run in the same places, and round alike, every time.
#pragma once

#include <atomic>
#include <functional>
#include <optional>
#include <string_view>

#include "host/costs.hpp"
#include "support/backend.hpp"

namespace ballast::host {

struct Route {
  bool to_device;
  std::string_view reason;
  // What the model expects; 0 where it had no need to ask.
  double cpu_seconds = 0;
  double device_seconds = 0;
};

struct Processor {
  int cores;
  bool has_system_blas;
};

// What the OpenCL plugin says of a call.
struct Offer {
  Ability ability;
  std::string_view device{};
};

class Router {
 public:
  explicit Router(Processor processor, std::optional<Costs> measured = std::nullopt);

  // `ask_device` starts the driver, so it is called only once that is worth while.
  Route route(const Call& call, const std::function<Offer()>& ask_device);

  // No call with fewer real operations goes to the device, or brings its start nearer.
  [[nodiscard]] double flop_floor() const;

 private:
  [[nodiscard]] double cpu_rate(Type type) const;
  [[nodiscard]] Route compare(const Call& call, const Costs& costs) const;
  [[nodiscard]] Route route_unmeasured(const Call& call, Ability ability) const;

  Processor processor_;
  Costs costs_;
  std::atomic<double> seconds_passed_up_{0};
};

}  // namespace ballast::host
