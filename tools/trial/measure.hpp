#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "tools/trial/trial.hpp"

namespace ballast::tools {

// One way to compute a trial's call.
struct Runner {
  Space* space = nullptr;
  // Not timed. It is asked before each turn, once the operands have their buffers, for what starts the call.
  // Status::unsupported from either means that the runner lacks the routine.
  std::function<std::function<void()>()> bind;
  int first_index = 0;           // what iamax gives for the first element
  bool spins_when_idle = false;  // its threads keep the cores busy for a while after a call
  bool computes = true;          // false for a yardstick, which has no result to judge
  std::function<void()> before_judging = [] {};
};

struct Effort {
  int least_rounds = 5;
  double seconds = 0.3;
  int calls_per_sample = 1;  // more for calls that are too short for the clock
};

struct Timing {
  enum class Outcome { right, wrong, failed, absent };

  Outcome outcome = Outcome::right;
  std::string reason;
  double error = 0;
  // The times are 0 unless the result was right.
  double first_seconds = 0;  // with whatever was built or loaded
  double seconds = 0;        // the median
  double spread = 0;         // the distance between the quartiles, over the median
};

// Times the runners in turns, so that a device that throttles slows all alike, with the wall clock round a call and the
// wait for it. Each runner's first and last turns are judged.
std::vector<Timing> measure(const Trial& trial, std::span<const Runner> runners, const Effort& effort);

// Level 3 is rated in operations, and all else in bytes.
struct Rate {
  double value;
  std::string_view unit;  // "GFLOP/s" or "GB/s"
};
Rate rate_of(const Call& call, double seconds);

double geometric_mean(std::span<const double> values);

}  // namespace ballast::tools
