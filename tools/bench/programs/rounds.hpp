// What the rounds of one program come to, and when there have been enough of them.
#pragma once

#include <vector>

namespace ballast::tools {

// The seconds of one process.
struct ProgramTimes {
  double process = 0;  // from its start to its end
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

  // Whether the median process under Ballast is as fast as the target asks.
  [[nodiscard]] bool meets_target() const;
  // Whether the rounds that agree with that verdict outnumber the others by three. This sequential sign test treats
  // both verdicts alike, so going on until it holds favours neither.
  [[nodiscard]] bool is_settled() const;
};

}  // namespace ballast::tools
