#include "tools/bench/programs/rounds.hpp"

#include <algorithm>

namespace ballast::tools {
namespace {

bool is_no_slower(const ProgramTimes& alone, const ProgramTimes& ballast) {
  return alone.process >= Rounds::least_ratio * ballast.process ||
         ballast.process - alone.process <= Rounds::tolerated_seconds;
}

}  // namespace

double median_of(std::vector<double> values) {
  std::ranges::sort(values);
  return (values.at((values.size() - 1) / 2) + values.at(values.size() / 2)) / 2;
}

ProgramTimes Rounds::medians(const std::vector<ProgramTimes>& side) {
  const auto of = [&](double ProgramTimes::*part) {
    std::vector<double> values(side.size());
    std::ranges::transform(side, values.begin(), part);
    return median_of(values);
  };
  return {of(&ProgramTimes::process), of(&ProgramTimes::first), of(&ProgramTimes::warm)};
}

bool Rounds::meets_target() const { return is_no_slower(medians(alone), medians(ballast)); }

bool Rounds::is_settled() const {
  // A program whose own time varies by more than the target's margin often agrees three times by chance.
  constexpr double steady_spread = 1.1;
  const auto [fastest, slowest] = std::ranges::minmax(alone, {}, &ProgramTimes::process);
  const int decisive_lead = slowest.process > steady_spread * fastest.process ? 7 : 3;
  const bool verdict = meets_target();
  int lead = 0;
  for (std::size_t round = 0; round < alone.size(); ++round)
    lead += is_no_slower(alone[round], ballast[round]) == verdict ? 1 : -1;
  return lead >= decisive_lead;
}

}  // namespace ballast::tools
