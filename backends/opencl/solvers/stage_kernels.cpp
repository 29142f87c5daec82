#include "backends/opencl/solvers/device_primitives.hpp"

namespace ballast::opencl {

StageKernels::StageKernels(DevicePrimitives& owner, const Rung& rung, const Blocks* trial)
    : on(owner),
      limits(rung.parameters.limits),
      blocks(trial != nullptr ? *trial : rung.parameters.blocks),
      rung_(rung),
      built_(trial != nullptr ? on_trial_.emplace() : owner.kit_->kernels[&rung]) {}

BuiltKernel& StageKernels::built(const SolverKernel& kernel, Type type) {
  const std::string_view name = kernel.name;
  if (const auto found = built_.find(name); found != built_.end()) return found->second;
  if (!on_trial_ && !rung_.proven.contains(name))
    throw KernelFault(Verdict::not_applicable, fmt::format("the self-check does not reach kernel {}", name));
  const Program program = solver_program(kernel, type, limits);
  return built_.emplace(name, BuiltKernel{program, on.workshop_.device.programs.kernel(program, name)}).first->second;
}

void StageKernels::launch(const SolverKernel& kernel, Type type, Extents groups, const Arguments& arguments) {
  if (groups.x * groups.y == 0) return;
  try {
    BuiltKernel& known = built(kernel, type);
    enqueue({known.program, kernel.name, groups, {group_size_of(kernel.source, limits)}, arguments}, *known.kernel, {},
            on.sequence_, Tracking::none);
  } catch (const KernelFault& fault) {
    if (on_trial_) throw;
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
