#include "tools/check.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>
#include <set>

#include "core/error.hpp"
#include "core/report.hpp"
#include "core/types.hpp"
#include "tools/support/named_setup.hpp"
#include "tools/support/opened_backend.hpp"
#include "tools/support/output.hpp"
#include "tools/worker/workers.hpp"

namespace ballast::tools {
namespace {

using nlohmann::json;

// Summarises what the report says about one family and precision.
std::string check_outcome(const json& report, const json& request) {
  const auto concerns = [&](const json& note) {
    return note.at("family") == request.at("family") && note.at("precision") == request.at("precision");
  };
  std::set<std::string> sources;
  for (const json& note : report.at("parameters")) {
    if (concerns(note)) sources.insert(text_at(note, "source"));
  }
  std::set<std::string> steps;
  for (const json& note : report.at("fallbacks")) {
    if (concerns(note))
      steps.insert(fmt::format("{} -> {}: {}", text_at(note, "from"), text_at(note, "to"), text_at(note, "reason")));
  }
  if (!steps.empty()) return fmt::format("FAILED  {}", fmt::join(steps, "; "));
  return sources.empty() ? "not checked: it needs another family, which failed"
                         : fmt::format("passed  {}", fmt::join(sources, ", "));
}

json check_request(tuning::Family family, Type type) {
  return {{"request", "check"}, {"family", name_of(family)}, {"precision", precision_name(type)}};
}

// On a GPU, gemm has up to 250 programs in a precision, and each other family a few.
void build_kernels(const CommonOptions& common, const CheckOptions& options) {
  std::vector<json> requests;
  for (const tuning::Family family : options.families) {
    const std::size_t parts = family == tuning::Family::gemm ? most_workers : 2;
    for (const Type type : options.precisions) {
      for (std::size_t part = 0; part < parts; ++part)
        requests.emplace_back(check_request(family, type)).update({{"part", part}, {"parts", parts}});
    }
  }
  build_ahead(common, requests);
}

json checked_report(const CommonOptions& common, const CheckOptions& options, const Output& out) {
  const std::vector<std::string> other_devices = require_setup_to_check(common, options);
  const OpenedBackend backend(own_plugin("opencl"), abi_options(common));
  const std::string device = backend.selected_device().name;
  out.line("Checking {}", device);
  for (const std::string& other : other_devices) out.line("  not checked: the tuning entries for {}", other);
  build_kernels(common, options);
  for (const tuning::Family family : options.families) {
    for (const Type type : options.precisions) {
      const json request = check_request(family, type);
      const bool applies = backend.control(request).at("applies");
      out.line("  {:<13} {}  {}", name_of(family), precision_name(type),
               applies ? check_outcome(backend.report(), request)
                       : "skipped: the device or the family lacks this precision");
    }
  }
  json report = backend.report();
  if (report.at("parameters").empty() && report.at("fallbacks").empty())
    throw Error(Status::failed, "nothing was checked: {} has no kernels of these families and precisions", device);
  report["device"] = device;
  return report;
}

}  // namespace

Exit check(const CommonOptions& common, const CheckOptions& options) {
  const Output out(common.json);
  json report = json::parse(Report().json());
  try {
    report = checked_report(common, options, out);
  } catch (const std::runtime_error& error) {
    report["error"] = error.what();
    fmt::print(stderr, "ballast: {}\n", error.what());
  }
  const bool passed = report.at("fallbacks").empty() && !report.at("parameters").empty();
  report["passed"] = passed;
  out.line("The check {}.", passed ? "passed" : "failed");
  out.result(report);
  return passed ? Exit::good : Exit::failed;
}

}  // namespace ballast::tools
