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

}  // namespace

Exit check_plugin(const CommonOptions& common, const CheckOptions& options, const std::string& backend) {
  const Output out(common.json);
  const conformance::Subject subject{plugin_path(backend), common, options};
  if (!is_regular_file(subject.file))
    throw UsageError(fmt::format("--backend: there is no file {}", subject.file.string()));
  nlohmann::json result = nlohmann::json::parse(Report().json());
  result["backend"] = subject.file.string();
  bool passed = true;
  const auto apply = [&](const std::string& name, const std::function<std::string()>& rule) {
    const conformance::Ruling ruling = conformance::judge_apart(rule);
    out.line("  {:<22} {}  {}", name, ruling.passed ? "passed" : "FAILED", ruling.detail);
    result["checks"].push_back({{"name", name}, {"passed", ruling.passed}, {"detail", ruling.detail}});
    if (passed && !ruling.passed) result["error"] = fmt::format("{}: {}", name, ruling.detail);
    passed = passed && ruling.passed;
    return ruling.passed;
  };

  out.line("Checking {}", subject.file.string());
  if (apply("table", [&] { return conformance::check_table(subject); }) &&
      apply("named setup", [&] { return conformance::check_named_setup(subject); })) {
    apply("open and close", [&] { return conformance::check_opening(subject); });
    apply("devices", [&] { return conformance::check_devices(subject); });
    apply("malformed calls", [&] { return conformance::check_malformed_calls(subject); });
    apply("other ABI versions", [&] { return conformance::check_other_versions(subject); });
    for (const Type type : options.precisions) {
      apply(fmt::format("results in {}", precision_name(type)),
            [&] { return conformance::check_results(subject, type); });
    }
    apply("threads", [&] { return conformance::check_threads(subject); });
  }
  result["passed"] = passed;
  out.line("The check {}.", passed ? "passed" : "failed");
  out.result(result);
  return passed ? Exit::good : Exit::failed;
}

}  // namespace ballast::tools
