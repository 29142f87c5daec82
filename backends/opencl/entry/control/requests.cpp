#include "backends/opencl/entry/control/requests.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "backends/opencl/entry/control/request_fields.hpp"
#include "backends/opencl/entry/control/timing_requests.hpp"
#include "backends/opencl/entry/control/tuning_files_request.hpp"
#include "backends/opencl/families/families.hpp"
#include "backends/opencl/model/call_json.hpp"
#include "backends/opencl/proof/rungs.hpp"
#include "backends/opencl/solvers/stage_check.hpp"

namespace ballast::opencl {
namespace {

using nlohmann::json;

// Returns the tuning keys that calls can reach on this device, narrowed by the request's family and precision.
std::vector<tuning::Key> requested_keys(const json& request, const DeviceInfo& device) {
  std::vector<tuning::Key> keys;
  for (const Family family : tuning::all_families) {
    if (request.contains("family") && family != requested_family(request)) continue;
    for (const Type type : all_precisions) {
      if (request.contains("precision") && type != requested_type(request)) continue;
      for (const ShapeClass shape : tuning::all_shape_classes) {
        if (is_reachable({family, type, shape}, device)) keys.push_back({family, type, shape});
      }
    }
  }
  return keys;
}

json list_candidates(const json& /*request*/, Engines& engines, HostLink& /*host*/) {
  json entries = json::array();
  for (const auto& [index, found] : engines.candidates()) {
    const tuning::DeviceIdentity& identity = found->info.identity;
    entries.push_back({{"index", index},
                       {"device", identity.name},
                       {"platform", identity.platform},
                       {"driver", identity.driver},
                       {"gpu", identity.kind == DeviceKind::gpu},
                       {"float64", found->info.has_float64},
                       {"integers_from", found->info.least_integer_extent}});
  }
  return {{"candidates", entries}};
}

json list_skipped(const json& /*request*/, Engines& engines, HostLink& /*host*/) {
  json entries = json::array();
  for (const SkippedDevice& device : engines.skipped())
    entries.push_back({{"name", device.name}, {"platform", device.platform}, {"reason", device.reason}});
  return {{"skipped", entries}};
}

json list_parameters(const json& request, Engines& engines, HostLink& host) {
  const DeviceInfo& device = engines.selected().info;
  json entries = json::array();
  for (const tuning::Key& key : requested_keys(request, device)) {
    const auto rungs = rungs_for(key, engines.database(), device, host.settings().force_defaults);
    const auto fits = [&](const tuning::Match& rung) {
      const auto misfit = kernel_family(key.family).misfit(rung.parameters, key.type, device);
      if (misfit && host.is_news(rung.origin + to_text(rung.parameters) + *misfit)) {
        host.log().warn("{} parameters from {} do not fit {}: {}", name_of(key.family), rung.origin,
                        device.identity.name, *misfit);
      }
      return !misfit;
    };
    const tuning::Match& rung = *std::find_if(rungs.begin(), rungs.end() - 1, fits);
    entries.push_back({{"family", name_of(key.family)},
                       {"precision", precision_name(key.type)},
                       {"shape", name_of(key.shape)},
                       {"source", name_of(rung.source)},
                       {"origin", rung.origin},
                       {"variant", rung.parameters.variant},
                       {"values", to_text(rung.parameters)}});
  }
  return {{"device", device.identity.name}, {"parameters", entries}};
}

json check_ladders(const json& request, Engines& engines, HostLink& /*host*/) {
  const auto engine = engines.own();
  const auto held = engine->lock();
  const std::vector<tuning::Key> keys = requested_keys(request, engine->device().info);
  for (const tuning::Key& key : keys) {
    try {
      engine->ladder().check(key, requested_share(request));
    } catch (const LadderExhausted&) {
      continue;  // The failure is in the report, and the other families may still work.
    }
  }
  return {{"device", engine->device().info.identity.name}, {"applies", !keys.empty()}};
}

json check_parameters(const json& request, Engines& engines, HostLink& /*host*/) {
  const auto engine = engines.own();
  const auto held = engine->lock();
  const auto& fault =
      engine->ladder().check(requested_family(request), requested_type(request), requested_parameters(request)).fault();
  return {{"verdict", name_of(fault ? fault->verdict() : Verdict::passed)}, {"reason", fault ? fault->what() : ""}};
}

json repeat_check(const json& request, Engines& engines, HostLink& /*host*/) {
  const auto engine = engines.own();
  const auto held = engine->lock();
  const Parameters parameters = requested_parameters(request);
  const Choice choice(kernel_family(requested_family(request)), parameters, request.at("path"),
                      requested_type(request));
  Call call = request.at("call");
  const std::array views{&call.a, &call.b, &call.c};
  // The check depends only on the call's form, so any list of batch offsets will do.
  for (std::size_t slot = 0; slot < views.size(); ++slot) {
    if (request.at("listed").at(slot)) views[slot]->batch_places = uneven_places.data();
  }
  try {
    engine->ladder().repeat_check(call, choice);
  } catch (const KernelFault& fault) {
    return {{"verdict", name_of(fault.verdict())}};
  }
  return {{"verdict", name_of(Verdict::passed)}};
}

json repeat_solver_check(const json& request, Engines& engines, HostLink& /*host*/) {
  const auto engine = engines.own();
  const auto held = engine->lock();
  engine->ladder().expect_crashes();
  const Type type = requested_type(request);
  const auto rungs = solver_rungs(engine->device().info, type);
  const auto place = std::ranges::find(rungs, request.at("source").get<tuning::Source>(), &SolverParameters::source);
  try {
    check_stage(engine->workshop(), {request.at("call"), type, rungs.at(place - rungs.begin())});
  } catch (const KernelFault& fault) {
    return {{"verdict", name_of(fault.verdict())}};
  }
  return {{"verdict", name_of(Verdict::passed)}};
}

json allow_late_cpu(const json& /*request*/, Engines& /*engines*/, HostLink& host) {
  host.allow_late_use_of_cpu();
  return json::object();
}

// Makes this backend use integer products from the given extent on, or never for 0, whatever the setting and the costs
// say. It must come before the first call.
json choose_integers(const json& request, Engines& engines, HostLink& /*host*/) {
  engines.override_least_integer_extent(request.at("from"));
  return json::object();
}

// From now on the host gets notes about integer products, at once for those that have ended.
json tell_of_integers(const json& /*request*/, Engines& engines, HostLink& host) {
  host.allow_notes_on_integers();
  engines.collect_tallies();
  return json::object();
}

using Handler = json (*)(const json&, Engines&, HostLink&);
constexpr auto handlers = std::to_array<std::pair<std::string_view, Handler>>({
    {"late_cpu", allow_late_cpu},
    {"choose_integers", choose_integers},
    {"tell_of_integers", tell_of_integers},
    {"candidates", list_candidates},
    {"skipped", list_skipped},
    {"parameters", list_parameters},
    {"check", check_ladders},
    {"check_parameters", check_parameters},
    {"tuning_files", tuning_files},
    {"repeat_check", repeat_check},
    {"repeat_solver_check", repeat_solver_check},
    {"queue", own_queue},
    {"keys", keys_of_call},
    {"variant_entries", variant_entries},
    {"tuning_job", tuning_job},
    {"prove", prove},
});

}  // namespace

std::string answer(std::string_view request, Engines& engines, HostLink& host) {
  const json parsed = json::parse(request);
  const std::string name = parsed.at("request");
  for (const auto& [handled, handler] : handlers) {
    if (handled == name) return handler(parsed, engines, host).dump(-1, ' ', false, json::error_handler_t::replace);
  }
  throw Error(Status::unsupported, "unknown request {}", name);
}

}  // namespace ballast::opencl
