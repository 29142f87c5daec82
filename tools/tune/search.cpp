#include "tools/tune/search.hpp"

#include <algorithm>

namespace ballast::tools {
namespace {

using nlohmann::json;

bool passed(const json& reply) { return reply.at("verdict") == "passed"; }

// The current parameters stay unless they are beaten by more than the noise.
Winner pick_winner(const std::vector<Parameters>& finalists, const json& timings, const Parameters& current) {
  constexpr double least_gain = 0.01;
  constexpr double stable_spread = 0.1;
  const auto figure = [&](std::size_t index, const char* name) { return timings.at(index).at(name).get<double>(); };
  std::size_t best = 0;
  for (std::size_t index = 1; index < finalists.size(); ++index) {
    if (figure(index, "seconds") < figure(best, "seconds")) best = index;
  }
  double spread = figure(best, "spread");
  std::optional<double> speedup;
  if (const std::size_t incumbent = std::ranges::find(finalists, current) - finalists.begin();
      incumbent < finalists.size()) {
    spread = std::max(spread, figure(incumbent, "spread"));
    if (figure(incumbent, "seconds") <= figure(best, "seconds") * (1 + std::max(least_gain, spread / 2)))
      best = incumbent;
    speedup = figure(incumbent, "seconds") / figure(best, "seconds");
  }
  return {finalists[best], figure(best, "speed"), timings.at(best).at("unit"), speedup, spread, spread > stable_spread};
}

}  // namespace

std::vector<std::optional<Winner>> Search::run(std::span<Contest> contests, double seconds) {
  constexpr double heats_share = 0.6;
  constexpr double finals_share = 0.05;
  run_heats(contests, clock_.seconds() + seconds * heats_share);

  const double final_seconds = std::min(2.0, seconds * finals_share / static_cast<double>(contests.size()));
  std::vector<std::optional<Winner>> winners(contests.size());
  for (bool settled = false; !settled;) {
    std::vector<Entrant> entrants;
    for (std::size_t index = 0; index < contests.size(); ++index) {
      if (winners[index]) continue;
      winners[index] = run_final(contests[index], final_seconds);
      if (winners[index]) entrants.push_back({&contests[index], winners[index]->parameters});
    }
    const std::map<Parameters, json> rejected = check_fully(entrants);
    settled = rejected.empty();
    for (const Entrant& entrant : entrants) {
      if (!rejected.contains(entrant.parameters)) continue;
      note(*entrant.contest, entrant.parameters, rejected.at(entrant.parameters));
      winners[entrant.contest - contests.data()].reset();
    }
  }
  return winners;
}

void Search::run_heats(std::span<Contest> contests, double deadline) {
  constexpr int least_each = 2;
  std::vector<Entrant> wave;
  bool any_left = true;
  for (int round = 0; any_left && (round < least_each || clock_.seconds() < deadline); ++round) {
    any_left = false;
    for (Contest& contest : contests) {
      const std::optional<Parameters> candidate = contest.take();
      if (!candidate) continue;
      any_left = true;
      wave.push_back({&contest, *candidate});
      if (wave.size() == workers_.size()) run_wave(std::exchange(wave, {}));
    }
  }
  run_wave(wave);
}

// Builds and self-checks the candidates in parallel, then times them one by one while the cores and device are idle.
void Search::run_wave(const std::vector<Entrant>& wave) {
  constexpr int rounds = 2;
  std::vector<json> requests;
  requests.reserve(wave.size());
  for (const Entrant& entrant : wave) requests.push_back(entrant.contest->prove_request(entrant.parameters));
  const std::vector<json> proofs = workers_.ask_all(requests);
  for (std::size_t index = 0; index < wave.size(); ++index) {
    const auto& [contest, candidate] = wave[index];
    note(*contest, candidate,
         passed(proofs[index]) ? workers_.ask(contest->time_request({candidate}, rounds, 0)) : proofs[index]);
  }
}

std::optional<Winner> Search::run_final(Contest& contest, double seconds) {
  constexpr int rounds = 3;
  int patience = 1;
  for (std::vector<Parameters> finalists; !(finalists = contest.finalists()).empty();) {
    progress(contest, fmt::format("timing {} finalists", finalists.size()));
    const json reply = workers_.ask(contest.time_request(finalists, rounds * patience, seconds * patience));
    if (!passed(reply)) {
      // A crash does not say which finalist caused it, so they are dropped one by one. The current parameters go last,
      // because any others would replace them.
      const std::size_t suspect = finalists.size() > 1 && finalists.front() == contest.current() ? 1 : 0;
      note(contest, finalists.at(reply.value("culprit", suspect)), reply);
      continue;
    }
    Winner winner = pick_winner(finalists, reply.at("timings"), contest.current());
    if (!winner.unstable || patience > 1) return winner;
    progress(contest, fmt::format("the timings vary by {:.0f}%, so they are taken again", winner.spread * 100));
    patience = 3;
  }
  return std::nullopt;
}

std::map<Parameters, json> Search::check_fully(const std::vector<Entrant>& entrants) {
  constexpr int parts = most_workers;
  std::vector<Parameters> subjects;
  std::vector<json> requests;
  for (const Entrant& entrant : entrants) {
    if (std::ranges::find(subjects, entrant.parameters) != subjects.end()) continue;
    subjects.push_back(entrant.parameters);
    progress(*entrant.contest, "self-checking every form and path of " + to_text(entrant.parameters));
    for (int part = 0; part < parts; ++part)
      requests.push_back(entrant.contest->full_check_request(entrant.parameters, part, parts));
  }
  std::map<Parameters, json> rejected;
  const std::vector<json> replies = workers_.ask_all(requests);
  for (std::size_t index = 0; index < replies.size(); ++index) {
    if (!passed(replies[index])) rejected.emplace(subjects[index / parts], replies[index]);
  }
  return rejected;
}

void Search::note(Contest& contest, const Parameters& candidate, const json& reply) {
  json result{{"verdict", reply.at("verdict")}, {"reason", reply.at("reason")}};
  std::string text = reply.at("reason");
  if (passed(reply)) {
    const json& timing = reply.at("timings").front();
    result["seconds"] = timing.at("seconds");
    text = fmt::format("{:.1f} {}", timing.at("speed").get<double>(), text_at(timing, "unit"));
  }
  contest.record(candidate, result);
  progress(contest, fmt::format("{}/{}  {}  ({})", contest.size() - contest.untried(), contest.size(), text,
                                to_text(candidate)));
}

void Search::progress(const Contest& contest, const std::string& text) const {
  const double spent = clock_.seconds();
  out_.line("[{:5.1f} s, {:.0f} s left] {}: {}", spent, std::max(0.0, budget_ - spent), contest.title(), text);
}

}  // namespace ballast::tools
