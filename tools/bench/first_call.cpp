#include "tools/bench/first_call.hpp"

#include "tools/bench/rows.hpp"
#include "tools/worker/workers.hpp"

namespace ballast::tools {

using nlohmann::json;

json time_first_call(const DeviceOptions& options) {
  Lineup lineup(options);
  const json result = measure_row(lineup, {options}, expand({{"dgemm"}, {"1024"}}).front(), {}, 0).at("ballast");
  if (result.at("outcome") != "right") return {{"verdict", result.at("outcome")}, {"reason", result.at("reason")}};
  return {{"verdict", "passed"},
          {"reason", ""},
          {"seconds", result.at("first_seconds")},
          {"error", result.at("error")},
          {"device", lineup.opencl().selected_device().name}};
}

json measure_first_calls(const DeviceOptions& options, const Output& out) {
  constexpr double time_limit = 300;
  const TemporaryFolder caches;
  std::vector<std::string> variables;
  for (const char* name : {"BALLAST_CACHE_DIR", "XDG_CACHE_HOME", "CUDA_CACHE_PATH", "POCL_CACHE_DIR"}) {
    variables.push_back(fmt::format("{}={}", name, (caches.path() / name).string()));
  }
  json results = json::array();
  for (const auto& [cache, target] : {std::pair("cold", 3.0), std::pair("warm", 0.1)}) {
    const json reply = Workers(1, options, time_limit, variables).ask({{"request", "first_call"}});
    json& result = results.emplace_back(json{{"cache", cache}, {"target_seconds", target}});
    if (reply.at("verdict") == "passed") {
      const double seconds = reply.at("seconds");
      result.update(
          {{"outcome", "right"}, {"seconds", seconds}, {"error", reply.at("error")}, {"device", reply.at("device")}});
      out.line("  dgemm 1024 on {}, {} cache: {:.3f} s; target at most {} s: {}", text_at(reply, "device"), cache,
               seconds, target, seconds <= target ? "met" : "MISSED");
    } else {
      result.update({{"outcome", "failed"}, {"reason", reply.at("reason")}});
      out.line("  dgemm 1024, {} cache: {}", cache, text_at(reply, "reason"));
    }
  }
  return results;
}

}  // namespace ballast::tools
