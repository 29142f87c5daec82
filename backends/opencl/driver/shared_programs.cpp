#include "backends/opencl/driver/shared_programs.hpp"

namespace ballast::opencl {

SharedPrograms::KernelLease SharedPrograms::kernel(const Program& program, std::string_view name) {
  Kernels* const found = find(program, name);
  Kernels& kernels = found != nullptr ? *found : build(program, name);
  return kernels.spares.take(kernels.program, kernels.name);
}

void SharedPrograms::save(const Program& program) {
  const std::lock_guard building(building_);
  programs_.save(program);
}

Index SharedPrograms::count() const {
  const std::lock_guard lock(mutex_);
  return std::ssize(kernels_);
}

SharedPrograms::Kernels* SharedPrograms::find(const Program& program, std::string_view name) {
  const std::lock_guard lock(mutex_);
  const auto of_program = kernels_.find(program);
  if (of_program == kernels_.end()) return nullptr;
  const auto found = of_program->second.find(name);
  return found != of_program->second.end() ? &found->second : nullptr;
}

SharedPrograms::Kernels& SharedPrograms::build(const Program& program, std::string_view name) {
  const std::lock_guard building(building_);
  const compute::kernel& first = programs_.kernel(program, name);
  const std::lock_guard lock(mutex_);
  return kernels_[program].try_emplace(name, first, name).first->second;
}

}  // namespace ballast::opencl
