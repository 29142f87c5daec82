#include "tools/bench/drop_in/job.hpp"

#include "ballast/ballast.h"
#include "core/call_facts.hpp"
#include "tools/bench/peers/peers.hpp"
#include "tools/bench/rows.hpp"

namespace ballast::tools {
namespace {

using nlohmann::json;

json time_level3(const std::vector<std::string>& files, const Problem& problem, int rounds) {
  static HostSpace space;  // The next job reuses it, because touching new memory takes longer than the calls.
  const std::unique_ptr<Contender> library = make_fortran_blas(files, space);
  const Trial trial([&](Memory memory, const Buffers& buffers) { return problem.call(memory, buffers); });
  const std::array runners{Runner{&space, [&] { return library->bind(problem); }}};
  const Timing timing = measure(trial, runners, {.least_rounds = rounds, .seconds = 0}).front();
  return timing_json("", timing,
                     [&](double seconds) { return rate_of(problem.call(Memory::host, {}), seconds).value; });
}

json report_so_far() {
  std::string text;
  ballast_report(
      nullptr, [](void* target, const char* report) { *static_cast<std::string*>(target) = report; }, &text);
  return json::parse(text);
}

}  // namespace

json time_job(const json& request) {
  const std::string routine = request.at("routine");
  const int order = request.at("order"), rounds = request.at("rounds");
  const auto files = request.at("files").get<std::vector<std::string>>();
  const json before = report_so_far().at("calls");
  const json result = time_level3(files, expand({{routine}, {std::to_string(order)}}).front(), rounds);
  json report = report_so_far();
  json& calls = report.at("calls");
  for (const auto& earlier : before.items())
    calls[earlier.key()] = calls[earlier.key()].get<Index>() - earlier.value().get<Index>();
  return {{"verdict", "passed"}, {"reason", ""}, {"result", result}, {"report", report}};
}

}  // namespace ballast::tools
