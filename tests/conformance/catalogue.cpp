#include "tests/conformance/catalogue.hpp"

#include <algorithm>
#include <set>

#include "backends/opencl/families/families.hpp"
#include "backends/opencl/model/form.hpp"
#include "backends/opencl/proof/rungs.hpp"
#include "core/call_facts.hpp"
#include "tests/support/portable_chooser.hpp"
#include "tuning_db/reader/document.hpp"
#include "tuning_db/reader/entry.hpp"
#include "tuning_db/reader/shipped_files.hpp"

namespace ballast::test {
namespace {

using opencl::DeviceInfo;

DeviceInfo paper_device(DeviceKind kind, Index vector_bytes, Index group_size = 1024, Index local_bytes = 256 << 10) {
  return {.identity = {.kind = kind},
          .compute_units = 4,
          .max_group_size = group_size,
          .max_group_extents = {group_size, group_size, group_size},
          .local_memory_bytes = local_bytes,
          .memory_bytes = Index{16} << 30,
          .max_allocation_bytes = Index{4} << 30,
          .vector_bytes = vector_bytes,
          .has_float64 = true};
}

const std::vector<tuning::Entry>& shipped_entries() {
  static const std::vector<tuning::Entry> entries = [] {
    const auto schema = [](opencl::Family family) { return opencl::kernel_family(family).variants(); };
    std::vector<tuning::Entry> all;
    for (const EmbeddedFile& file : shipped_tuning_files()) {
      if (file.name == "schema.json") continue;
      const tuning::Document document = tuning::parse_document(file.text);
      for (const nlohmann::json& entry : document.entries) all.push_back(tuning::read_entry(entry, schema));
    }
    return all;
  }();
  return entries;
}

}  // namespace

std::vector<Setup> shipped_setups(opencl::Family id, Type type) {
  const opencl::KernelFamily& family = opencl::kernel_family(id);
  const DeviceInfo gpu = paper_device(DeviceKind::gpu, 4), cpu = paper_device(DeviceKind::cpu, 32);
  std::vector<Setup> setups;
  const auto add = [&](const opencl::Parameters& parameters, const DeviceInfo& device, bool is_generic) {
    if (!family.is_meant_for(parameters, type, device)) return;
    if (const auto reason = family.misfit(parameters, type, device)) throw std::logic_error(*reason);
    const auto known = std::ranges::find_if(setups, [&](const Setup& setup) {
      return setup.parameters == parameters && setup.device.vector_bytes == device.vector_bytes;
    });
    if (known == setups.end()) return setups.push_back({&family, type, parameters, device, is_generic});
    known->is_generic = known->is_generic || is_generic;
  };
  for (const DeviceInfo& device : {gpu, cpu, paper_device(DeviceKind::gpu, 4, 1, 1024)})
    add(family.portable(type, device), device, false);
  for (const auto& [scope, parameters] : shipped_entries()) {
    if (scope.family != id || !scope.types.contains(type)) continue;
    const bool is_generic =
        scope.device == tuning::DevicePattern{.kind = scope.device.kind} && parameters.variant != "integer";
    const bool is_cpu = scope.device.kind == DeviceKind::cpu;
    add(parameters, is_cpu ? cpu : gpu, is_generic);
    if (!is_cpu) continue;
    for (const Index vector_bytes : {16, 64}) add(parameters, paper_device(DeviceKind::cpu, vector_bytes), false);
  }
  return setups;
}

std::vector<Setup> default_setups(DeviceInfo device, opencl::Family id, Type type) {
  device.least_integer_extent = 1024;
  static const tuning::Database database(
      {}, [](opencl::Family family) { return opencl::kernel_family(family).variants(); }, Log(LogLevel::off, {}));
  std::map<opencl::Parameters, bool> is_first;
  for (const tuning::ShapeClass shape : tuning::all_shape_classes) {
    if (!opencl::is_reachable({id, type, shape}, device)) continue;
    const std::vector<tuning::Match> rungs = opencl::rungs_for({id, type, shape}, database, device, true);
    for (const tuning::Match& rung : rungs) is_first[rung.parameters] |= &rung == &rungs.front();
  }
  std::vector<Setup> setups;
  setups.reserve(is_first.size());
  for (const auto& [parameters, first] : is_first)
    setups.push_back({&opencl::kernel_family(id), type, parameters, device, false, first});
  return setups;
}

std::set<opencl::Program> programs_of(const Setup& setup) {
  std::set<opencl::Program> programs;
  for (const Case& one : cases_of(setup)) {
    for (const opencl::Step& step : plan_case(setup, one.call, one.path).steps) {
      if (step.choice.family == setup.family) programs.insert(step.launch.program);
    }
  }
  return programs;
}

std::vector<Case> cases_of(const Setup& setup) {
  std::vector<Case> cases;
  for (const Call& sample : setup.family->sample_calls(setup.type)) {
    const Call routed = opencl::route(sample).call;
    const opencl::ParameterValues values = setup.family->values_of(setup.parameters);
    for (const opencl::Path path : setup.family->paths(routed, values, setup.device)) {
      for (const opencl::CheckShape& shape : setup.family->check_shapes(routed, values, path, setup.device)) {
        Call call = opencl::resized(routed, shape);
        call.beta = has_beta(call.operation) ? 2 : 0;
        for (View* view : {&call.a, &call.b, &call.c}) view->memory = Memory::opencl;
        cases.push_back({call, path, shape.m % 8 != 0});
      }
    }
  }
  return cases;
}

opencl::Plan plan_case(const Setup& setup, const Call& call, opencl::Path path) {
  return opencl::make_plan(call, {*setup.family, setup.parameters, path, setup.type}, setup.device,
                           on_portable_parameters(setup.device));
}

}  // namespace ballast::test
