#include "tools/conformance/check_plugin.hpp"

#include "core/report.hpp"
#include "core/text.hpp"
#include "core/types.hpp"
#include "tools/conformance/apart.hpp"
#include "tools/conformance/rules.hpp"
#include "tools/support/output.hpp"
#include "tools/support/shared_library.hpp"

namespace ballast::tools {
namespace {

std::filesystem::path plugin_path(const std::string& backend) {
  const std::string word = folded(backend);
  return word == "reference" || word == "system" ? own_plugin_file(word) : std::filesystem::absolute(backend);
}

struct Rule {
  std::string name;
  std::function<std::string(const conformance::Subject&)> apply;
  bool is_basic = false;  // If it fails, the later rules would show nothing.
};

std::vector<Rule> rules_for(const CheckOptions& options) {
  using namespace conformance;
  std::vector<Rule> rules{{"table", check_table, true},
                          {"named setup", conformance::check_named_setup, true},
                          {"open and close", check_opening},
                          {"devices", check_devices},
                          {"malformed calls", check_malformed_calls},
                          {"other ABI versions", check_other_versions}};
  for (const Type type : options.precisions) {
    rules.push_back({fmt::format("results in {}", precision_name(type)),
                     [type](const Subject& subject) { return check_results(subject, type); }});
  }
  rules.push_back({"threads", check_threads});
  return rules;
}

}  // namespace

Exit check_plugin(const CommonOptions& common, const CheckOptions& options, const PluginCheckOptions& plugin,
                  std::span<char* const> command_line) {
  const Output out(common.json);
  const conformance::Subject subject{plugin_path(plugin.backend), common, options};
  if (!is_regular_file(subject.file))
    throw UsageError(fmt::format("--backend: there is no file {}", subject.file.string()));
  const std::vector<Rule> rules = rules_for(options);
  if (const auto rule = std::ranges::find(rules, plugin.rule, &Rule::name); rule != rules.end())
    conformance::answer_and_end([&] { return rule->apply(subject); }, plugin.answer);
  nlohmann::json result = nlohmann::json::parse(Report().json());
  result["backend"] = subject.file.string();
  bool passed = true;
  out.line("Checking {}", subject.file.string());
  for (const Rule& rule : rules) {
    const conformance::Ruling ruling = conformance::judge_apart(command_line, rule.name);
    out.line("  {:<22} {}  {}", rule.name, ruling.passed ? "passed" : "FAILED", ruling.detail);
    result["checks"].push_back({{"name", rule.name}, {"passed", ruling.passed}, {"detail", ruling.detail}});
    if (passed && !ruling.passed) result["error"] = fmt::format("{}: {}", rule.name, ruling.detail);
    passed = passed && ruling.passed;
    if (rule.is_basic && !ruling.passed) break;
  }
  result["passed"] = passed;
  out.line("The check {}.", passed ? "passed" : "failed");
  out.result(result);
  return passed ? Exit::good : Exit::failed;
}

}  // namespace ballast::tools
