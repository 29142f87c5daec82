// Summarises the timed rounds of one program, and decides when there have been enough of them.
#pragma once

#include <vector>

namespace ballast::tools {

// Holds the times of one process, in seconds.
struct ProgramTimes {
  double process = 0;  // This covers the whole process, from start to exit.
  double first = 0;
  double warm = 0;
};

double median_of(std::vector<double> values);

// A round is one process alone and one under `ballast run`.
struct Rounds {
  static constexpr double least_ratio = 0.95;
  static constexpr double tolerated_seconds = 0.02;

  std::vector<ProgramTimes> alone;
  std::vector<ProgramTimes> ballast;

  static ProgramTimes medians(const std::vector<ProgramTimes>& side);

  // Returns whether the median process time under Ballast meets the target.
  [[nodiscard]] bool meets_target() const;
  // Returns whether the rounds that agree with that verdict outnumber the others by a clear lead. This sequential
  // sign test treats both verdicts alike, so adding rounds until it holds favours neither.
  [[nodiscard]] bool is_settled() const;
};

}  // namespace ballast::tools
