#include "tests/faults/rig/outcome.hpp"

#include <nlohmann/json.hpp>

namespace ballast::test {

Outcome::Outcome(const nlohmann::json& report)
    : on_opencl(report.at("calls").at("opencl")),
      on_cpu(report.at("calls").at("reference").get<Index>() + report.at("calls").at("system").get<Index>()) {
  const auto text = [](const nlohmann::json& note, const char* field) { return note.at(field).get<std::string>(); };
  const auto about = [&](const nlohmann::json& note) {
    return text(note, "family") + ' ' + text(note, "precision") + ": ";
  };
  for (const nlohmann::json& note : report.at("parameters")) sources.push_back(about(note) + text(note, "source"));
  for (const nlohmann::json& note : report.at("fallbacks")) {
    steps.push_back(about(note) + text(note, "from") + " -> " + text(note, "to"));
    reasons.push_back(text(note, "reason"));
  }
}

Outcome::Outcome(const OpenedPlugin& plugin) : Outcome(plugin.report()) {}

testing::AssertionResult Outcome::descends(const std::string& subject, const std::string& first,
                                           const std::string& last) const {
  std::string reached = first;
  for (const std::string& step : steps) {
    std::string start = subject;
    start.append(": ").append(reached).append(" -> ");
    reached = step.starts_with(start) ? step.substr(start.size()) : "";
  }
  if (reached == last) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "the steps are " << testing::PrintToString(steps) << ", because of "
                                     << testing::PrintToString(reasons);
}

}  // namespace ballast::test
