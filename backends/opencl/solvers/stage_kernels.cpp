#include "backends/opencl/solvers/device_primitives.hpp"

namespace ballast::opencl {

StageKernels::Built& StageKernels::built(const char* file, Type type, std::string_view name) {
  if (const auto found = built_.find(name); found != built_.end()) return found->second;
  if (!is_trial_ && !rung_.proven.contains(name))
    throw KernelFault(Verdict::not_applicable, fmt::format("the self-check does not reach kernel {}", name));
  const Program program = solver_program(file, type, limits);
  return built_.emplace(name, Built{program, on.workshop_.device.programs.kernel(program, name)}).first->second;
}

void StageKernels::launch(const char* file, Type type, std::string_view name, Extents groups,
                          const Arguments& arguments) {
  if (groups.x * groups.y == 0) return;
  try {
    Built& known = built(file, type, name);
    enqueue({known.program, name, groups, {limits.group_size}, arguments}, *known.kernel, {}, on.sequence_,
            Tracking::none);
  } catch (const KernelFault& fault) {
    if (is_trial_) throw;
    on.workshop_.stages.condemn(rung_, fault);
    throw SteppedDown(fault);
  }
}

StageKernels::Sharing StageKernels::share_out(Index rows) const {
  const Index share = std::max(blocks.share, divide_up(rows, KernelLimits::most_groups));
  return {divide_up(rows, share), as_int(share)};
}

std::set<std::string_view> StageKernels::save_launched() {
  std::set<std::string_view> names;
  for (const auto& [name, known] : built_) {
    on.workshop_.device.programs.save(known.program);
    names.insert(name);
  }
  return names;
}

}  // namespace ballast::opencl
