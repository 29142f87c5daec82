#include "tools/tune/contest.hpp"

#include <algorithm>

#include "core/call_facts.hpp"
#include "tools/support/output.hpp"

namespace ballast::tools {

using nlohmann::json;

Contest::Contest(json key, const json& job, Journal journal)
    : key_(std::move(key)), calls_(job.at("calls")), current_source_(job.at("source")), journal_(std::move(journal)) {
  key_["shape"] = job.at("shape");
  candidates_.push_back(job.at("current"));
  for (const json& offered : job.at("candidates")) {
    const Parameters candidate = offered;
    if (std::ranges::find(candidates_, candidate) == candidates_.end()) candidates_.push_back(candidate);
    if (offered.contains("misfit"))
      misfits_[candidate] = {{"verdict", "not applicable"}, {"reason", offered.at("misfit")}};
  }
}

std::string Contest::title() const {
  return fmt::format("{} {} {}", text_at(key_, "family"), text_at(key_, "precision"), text_at(key_, "shape"));
}

const json* Contest::result_of(const Parameters& candidate) const {
  const auto misfit = misfits_.find(candidate);
  return misfit != misfits_.end() ? &misfit->second : journal_.find(to_text(candidate));
}

std::size_t Contest::untried() const {
  return std::ranges::count_if(candidates_,
                               [&](const Parameters& candidate) { return result_of(candidate) == nullptr; });
}

std::optional<Parameters> Contest::take() {
  while (next_ < candidates_.size()) {
    if (const Parameters& candidate = candidates_[next_++]; result_of(candidate) == nullptr) return candidate;
  }
  return std::nullopt;
}

std::vector<Parameters> Contest::finalists() const {
  constexpr std::size_t most_challengers = 3;
  constexpr double slowest_challenger = 1.15;
  std::multimap<double, Parameters> by_time;
  for (const Parameters& candidate : candidates_) {
    const json* result = result_of(candidate);
    if (result != nullptr && result->at("verdict") == "passed")
      by_time.emplace(result->at("seconds").get<double>(), candidate);
  }
  std::vector<Parameters> chosen;
  for (const auto& [seconds, candidate] : by_time) {
    const bool close = chosen.size() < most_challengers && seconds <= by_time.begin()->first * slowest_challenger;
    if (close || candidate == current()) chosen.push_back(candidate);
  }
  return chosen;
}

json Contest::request(const char* name, const json& fields) const {
  json made = key_;
  made["request"] = name;
  made.update(fields);
  return made;
}

json Contest::prove_request(const Parameters& candidate) const {
  json made = request("prove", candidate);
  made["calls"] = calls_;
  return made;
}

json Contest::full_check_request(const Parameters& candidate, int part, int parts) const {
  json made = request("prove", candidate);
  made.update({{"part", part}, {"parts", parts}});
  return made;
}

json Contest::time_request(const std::vector<Parameters>& candidates, int rounds, double seconds) const {
  return request("time", {{"calls", calls_}, {"candidates", candidates}, {"rounds", rounds}, {"seconds", seconds}});
}

json Contest::account() const {
  json made = key_;
  made.update({{"current_source", current_source_},
               {"untried", untried()},
               {"verdicts", json::object()},
               {"failures", json::array()}});
  for (const json& call : calls_) made["workload"].push_back(summary(call));
  for (const Parameters& candidate : candidates_) {
    const json* result = result_of(candidate);
    if (result == nullptr) continue;
    const std::string verdict = result->at("verdict");
    made["verdicts"][verdict] = made["verdicts"].value(verdict, 0) + 1;
    if (verdict == "passed") continue;
    made["failures"].push_back(
        {{"values", to_text(candidate)}, {"verdict", verdict}, {"reason", result->at("reason")}});
  }
  return made;
}

void Contest::close() {
  if (untried() == 0) journal_.forget();
}

}  // namespace ballast::tools
