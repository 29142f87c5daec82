#pragma once

#include <optional>
#include <span>

#include "tools/support/output.hpp"
#include "tools/support/stopwatch.hpp"
#include "tools/tune/contest.hpp"
#include "tools/worker/workers.hpp"

namespace ballast::tools {

struct Winner {
  Parameters parameters;
  double speed = 0;
  std::string unit;
  std::optional<double> speedup;  // This is relative to the current parameters, and is absent if they fail.
  double spread = 0;
  bool unstable = false;

  // Parameters that work replace ones that fail, whatever their timings.
  [[nodiscard]] bool is_worth_saving() const { return !speedup || (*speedup > 1 && !unstable); }
};

// Runs the contests of one family and precision side by side, so that their builds share the cores.
class Search {
 public:
  // `clock` and `budget` cover the whole run, and are shown in the progress lines.
  Search(Workers& workers, const Stopwatch& clock, double budget, const Output& out)
      : workers_(workers), clock_(clock), budget_(budget), out_(out) {}

  // Returns each contest's winner, if it has one. A winner was correct at the timed sizes and passed the full
  // self-check. However short the time is, each contest tries two candidates and checks its winner.
  std::vector<std::optional<Winner>> run(std::span<Contest> contests, double seconds);

 private:
  struct Entrant {
    Contest* contest;
    Parameters parameters;
  };

  void run_heats(std::span<Contest> contests, double deadline);
  void run_wave(const std::vector<Entrant>& wave);
  std::optional<Winner> run_final(Contest& contest, double seconds);
  // Runs the full self-check, and returns the worker's reply for each candidate that fails it.
  std::map<Parameters, nlohmann::json> check_fully(const std::vector<Entrant>& entrants);
  void note(Contest& contest, const Parameters& candidate, const nlohmann::json& reply);
  void progress(const Contest& contest, const std::string& text) const;

  Workers& workers_;
  const Stopwatch& clock_;
  double budget_;
  const Output& out_;
};

}  // namespace ballast::tools
