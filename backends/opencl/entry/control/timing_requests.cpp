#include "backends/opencl/entry/control/timing_requests.hpp"

#include <algorithm>

#include "backends/opencl/entry/control/request_fields.hpp"
#include "backends/opencl/families/families.hpp"
#include "backends/opencl/model/call_json.hpp"
#include "backends/opencl/proof/rungs.hpp"
#include "core/call_facts.hpp"

namespace ballast::opencl {
namespace {

using nlohmann::json;

Call call_for_planning(const json& call) { return on_buffers(call, Memory::opencl, {}); }

json key_json(const tuning::Key& key) {
  return {{"family", name_of(key.family)}, {"precision", precision_name(key.type)}, {"shape", name_of(key.shape)}};
}

// Returns the rungs that fit the device, and the last one in any case.
std::vector<tuning::Match> fitting_rungs(const tuning::Key& key, Engines& engines, const HostLink& host) {
  const DeviceInfo& device = engines.selected().info;
  auto rungs = rungs_for(key, engines.database(), device, host.settings().force_defaults);
  const auto misfits = [&](const tuning::Match& rung) {
    return kernel_family(key.family).misfit(rung.parameters, key.type, device).has_value();
  };
  rungs.erase(std::remove_if(rungs.begin(), rungs.end() - 1, misfits), rungs.end() - 1);
  return rungs;
}

json shape_job(const tuning::Key& key, const std::vector<Call>& calls, Engines& engines, const HostLink& host) {
  const KernelFamily& family = kernel_family(key.family);
  const DeviceInfo& device = engines.selected().info;
  const tuning::Match current = fitting_rungs(key, engines, host).front();
  json candidates = json::array();
  for (const Parameters& parameters : family.candidates(key.type, key.shape, device)) {
    json& candidate = candidates.emplace_back(parameters);
    if (const auto fault = unsuitability(family, key.type, parameters, device)) candidate["misfit"] = fault->what();
  }
  return {{"shape", name_of(key.shape)},
          {"calls", calls},
          {"current", current.parameters},
          {"source", name_of(current.source)},
          {"candidates", candidates}};
}

// Returns the family's main call, with dense operands of the size that the user gave.
Call call_of_size(const KernelFamily& family, Type type, const std::array<Index, 3>& size, const DeviceInfo& device) {
  const Call model = family.workload(type, ShapeClass::large, device).at(0);
  Call call = resized(route(model).call, {.m = size[0], .n = size[1], .k = size[2], .aligned = true});
  call.alpha = model.alpha;
  call.beta = model.beta;
  for (View* view : {&call.a, &call.b, &call.c}) {
    if (view->storage != Storage::full || view->type == Type::none) continue;
    const bool by_rows = runs_along_rows(*view);
    view->row_stride = by_rows ? view->cols : 1;
    view->col_stride = by_rows ? 1 : view->rows;
    view->offset = 0;
  }
  return call;
}

std::optional<std::string> why_pointless(const Call& call, Family family) {
  constexpr Index fewest_elements = 1 << 12;
  if (const Family routed = route(call).family; routed != family) {
    return fmt::format("a call of that size runs on the {} kernels instead", name_of(routed));
  }
  const Index elements = std::max({stored_elements(call.a), stored_elements(call.b), stored_elements(call.c)});
  if (elements >= fewest_elements) return std::nullopt;
  return fmt::format(
      "a call on {} elements takes about as long as launching its kernel, whatever the parameters, and a winner "
      "would also be used for larger calls; give a size with at least {}",
      elements, fewest_elements);
}

}  // namespace

json own_queue(const json& /*request*/, Engines& engines, HostLink& /*host*/) {
  return {{"address", reinterpret_cast<std::uintptr_t>(engines.own()->device().queue.get())}};
}

json keys_of_call(const json& request, Engines& engines, HostLink& host) {
  const DeviceInfo& device = engines.selected().info;
  std::map<tuning::Key, Parameters> used;
  make_plan(call_for_planning(request.at("call")), device, [&](const RoutedCall& routed) {
    const KernelFamily& family = kernel_family(routed.family);
    const tuning::Key key{routed.family, routed.call.type(), family.classify(routed.call, device)};
    if (!used.contains(key)) used[key] = fitting_rungs(key, engines, host).front().parameters;
    return choose(family, used[key], routed.call, device);
  });
  json keys = json::array();
  for (const auto& entry : used) keys.push_back(key_json(entry.first));
  return keys;
}

json variant_entries(const json& request, Engines& engines, HostLink& host) {
  json bare = request;
  bare["parameters"] = json::object();
  const Parameters preset = requested_parameters(bare);
  json entries = json::array();
  for (const Type type : all_precisions) {
    for (const ShapeClass shape : tuning::all_shape_classes) {
      const tuning::Key key{requested_family(request), type, shape};
      if (shape == ShapeClass::integer && !is_reachable(key, engines.selected().info)) continue;
      const auto rungs = fitting_rungs(key, engines, host);
      const auto rung = std::ranges::find_if(
          rungs, [&](const tuning::Match& match) { return match.parameters.variant == preset.variant; });
      json& entry = entries.emplace_back(key_json(key));
      entry.update(rung != rungs.end() ? rung->parameters : preset);
      entry["provenance"] = rung != rungs.end() ? name_of(rung->source) : "preset";
    }
  }
  return entries;
}

json tuning_job(const json& request, Engines& engines, HostLink& host) {
  const KernelFamily& family = kernel_family(requested_family(request));
  const Type type = requested_type(request);
  const DeviceInfo& device = engines.selected().info;
  if (!device.computes_in(type) && !is_reachable({family.id(), type, ShapeClass::integer}, device))
    return {{"pointless", "the device has no double precision"}};
  if (family.sample_calls(type).empty()) return {{"pointless", "no routine of this family has that precision"}};
  json shapes = json::array();
  if (request.contains("size")) {
    const Call call = call_of_size(family, type, request.at("size"), device);
    if (const auto reason = why_pointless(call, family.id())) return {{"pointless", *reason}};
    shapes.push_back(shape_job({family.id(), type, family.classify(route(call).call, device)}, {call}, engines, host));
  } else {
    for (const ShapeClass shape : tuning::all_shape_classes) {
      if (const tuning::Key key{family.id(), type, shape}; is_reachable(key, device))
        shapes.push_back(shape_job(key, family.workload(type, shape, device), engines, host));
    }
  }
  return {{"kernel_version", kernel_version()}, {"shapes", shapes}};
}

json prove(const json& request, Engines& engines, HostLink& /*host*/) {
  const auto engine = engines.own();
  const auto held = engine->lock();
  Ladder& ladder = engine->ladder();
  try {
    if (request.contains("variant"))
      ladder.pin(requested_family(request), requested_type(request), requested_parameters(request));
    if (request.contains("calls")) {
      for (const json& call : request.at("calls")) engine->lease_stream()->plan(call_for_planning(call));
    } else {
      const Proof& proof = ladder.check(requested_family(request), requested_type(request),
                                        requested_parameters(request), requested_share(request));
      if (proof.fault()) throw KernelFault(*proof.fault());
    }
  } catch (const KernelFault& fault) {
    return {{"verdict", name_of(fault.verdict())}, {"reason", fault.what()}};
  }
  return {{"verdict", name_of(Verdict::passed)}, {"reason", ""}};
}

}  // namespace ballast::opencl
