#include "tools/bench/targets.hpp"

#include <fmt/format.h>
#include "tools/bench/lineup.hpp"
#include "tools/trial/measure.hpp"

namespace ballast::tools {
namespace {

using nlohmann::json;

std::string target_text(const Target& target, const std::string& peer) {
  if (target.extra_nanoseconds > 0 && target.each_ratio > 0) {
    return fmt::format("each at least {:.2f}x {}, or within {} ns of it", target.each_ratio, peer,
                       target.extra_nanoseconds);
  }
  if (target.extra_nanoseconds > 0) return fmt::format("at most {} ns more than {}", target.extra_nanoseconds, peer);
  if (target.each_ratio == 0 && target.mean_ratio == 0) return "none but right results";
  return fmt::format(
      "each at least {:.2f}x {}{}{}{}", target.each_ratio, peer,
      target.from_seconds > 0 ? fmt::format(" where that takes over {:.0f} us", target.from_seconds * 1e6) : "",
      target.mean_ratio > 0 ? fmt::format(", geometric mean at least {:.2f}x", target.mean_ratio) : "",
      target.no_larger_error ? ", with no larger error" : "");
}

}  // namespace

json summarise(const json& rows) {
  std::map<std::string, std::vector<double>> ratios;
  for (const json& row : rows) {
    for (const json& peer : row.at("peers")) {
      if (peer.contains("ratio")) ratios[peer.at("name")].push_back(peer.at("ratio"));
    }
  }
  json summary = json::object();
  for (const auto& [peer, values] : ratios) {
    summary[peer] = {
        {"geometric_mean", geometric_mean(values)}, {"least", std::ranges::min(values)}, {"rows", values.size()}};
  }
  return summary;
}

json judge_target(const Group& group, const json& rows) {
  const Target& target = group.target;
  const std::string peer = peer_title(group.peers.front());
  json verdict{{"text", target_text(target, peer)}, {"peer", peer}, {"met", nullptr}};
  bool met = true;
  std::vector<double> ratios;
  for (const json& row : rows) {
    const json& peers = row.at("peers");
    const auto theirs =
        std::find_if(peers.begin(), peers.end(), [&](const json& result) { return result.at("name") == peer; });
    if (theirs == peers.end() || !theirs->contains("ratio")) return verdict;
    const json& ours = row.at("ballast");
    const double extra_seconds = ours.at("seconds").get<double>() - theirs->at("seconds").get<double>();
    ratios.push_back(theirs->at("ratio"));
    const bool close_enough = target.extra_nanoseconds > 0 && extra_seconds * 1e9 <= target.extra_nanoseconds;
    const bool fast_enough =
        ratios.back() >= target.each_ratio && (target.each_ratio > 0 || target.extra_nanoseconds == 0);
    const bool is_short = theirs->at("seconds") <= target.from_seconds;
    met = met && (close_enough || fast_enough || is_short) &&
          !(target.no_larger_error && ours.at("error") > theirs->at("error"));
  }
  verdict["met"] = met && geometric_mean(ratios) >= target.mean_ratio;
  return verdict;
}

std::string verdict_text(const json& target) {
  const json& met = target.at("met");
  return fmt::format("  target, {}: {}", target.at("text").get<std::string>(),
                     met.is_null() ? "not measured"
                     : met         ? "met"
                                   : "MISSED");
}

}  // namespace ballast::tools
