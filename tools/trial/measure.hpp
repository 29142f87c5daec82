#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "tools/trial/trial.hpp"

namespace ballast::tools {

// A runner is one way to compute a trial's call, such as one library or one set of kernel parameters.
struct Runner {
  Space* space = nullptr;
  // Returns the function that starts the call. It is called, untimed, before each turn, when the operands have their
  // buffers. If it or that function throws Status::unsupported, the runner lacks the routine.
  std::function<std::function<void()>()> bind;
  int first_index = 0;           // This is the index that iamax gives to the first element.
  bool spins_when_idle = false;  // Its threads keep the cores busy for a while after a call.
  bool computes = true;          // It is false for a baseline such as a plain copy, which has no result to check.
  std::function<void()> before_judging = [] {};
  Rounding rounding = Rounding::once;
};

struct Effort {
  int least_rounds = 5;
  double seconds = 0.3;
  int calls_per_sample = 1;  // Raise it for calls that are too short for the clock to resolve.
};

struct Timing {
  enum class Outcome { right, wrong, failed, absent };

  Outcome outcome = Outcome::right;
  std::string reason;
  double error = 0;
  // The times are 0 unless the result was right.
  double first_seconds = 0;  // The first call includes any building and loading.
  double seconds = 0;        // This is the median of the samples.
  double spread = 0;         // This is the interquartile range divided by the median.

  // Sets the last two from at least one sample.
  void summarise(std::vector<double> samples);
};

// Times the runners in turns, so that a device that throttles slows them all equally. A sample is the wall time of a
// call and the wait for it. The results of each runner's first and last turns are checked.
std::vector<Timing> measure(const Trial& trial, std::span<const Runner> runners, const Effort& effort);

// Level 3 is rated in floating-point operations per second, and everything else in bytes per second.
struct Rate {
  double value;
  std::string_view unit;  // "GFLOP/s" or "GB/s"
};
Rate rate_of(const Call& call, double seconds);

double geometric_mean(std::span<const double> values);

}  // namespace ballast::tools
