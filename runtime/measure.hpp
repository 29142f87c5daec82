// These functions time a few matrix products on ordinary host memory, for `auto` and for `ballast calibrate`.
#pragma once

#include <functional>

#include "ballast/call.hpp"
#include "tuning_db/costs/costs.hpp"

namespace ballast::host {

// Runs a call to completion on the backend that is being measured, or throws. A measurement also throws an Error if the
// result is wrong.
using RunCall = std::function<void(const Call&)>;

enum class Effort { brief, thorough };

// Measures the device's compute rate in the precision of `type`, and its transfer rate.
costs::DeviceCosts measure_device(const RunCall& run, const costs::Candidate& candidate, Type type, int cores,
                                  Effort effort);
// Returns the CPU's rate in real floating-point operations per second.
double measure_cpu(const RunCall& run, Type type, Effort effort);

struct TinyCallTimes {
  double first_seconds;
  double later_seconds;
};
TinyCallTimes measure_tiny_call(const RunCall& run);

}  // namespace ballast::host
