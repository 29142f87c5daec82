#include "backends/opencl/stream/proven_kernels.hpp"

#include <boost/container_hash/hash.hpp>

#include "backends/opencl/families/families.hpp"

namespace ballast::opencl {

std::size_t ProvenKernels::KeyHash::operator()(const Key& key) const {
  std::size_t hash = key.ladder_and_path;
  boost::hash_range(hash, key.form.codes.begin(), key.form.codes.end());
  return hash;
}

void ProvenKernels::make_plan(const Call& call, ProvenPlan& plan) {
  const Chooser chooser = [this](const RoutedCall& routed) { return choose(routed); };
  // This retries, because parameters that were chosen for one part of a plan may then fail the self-check for a later
  // part, or on another thread.
  do {
    if (ladder_.generation() != generation_) forget();
    PlanBuilder builder(device_.info, chooser, plan);
    builder.add(call);
    builder.finish();
  } while (!find_kernels(plan) || ladder_.generation() != generation_);
}

Choice ProvenKernels::choose(const RoutedCall& routed) {
  const Call& call = routed.call;
  const KernelFamily& family = kernel_family(routed.family);
  const std::size_t ladder_index =
      (static_cast<std::size_t>(routed.family) * type_count + static_cast<std::size_t>(call.type())) *
          tuning::all_shape_classes.size() +
      static_cast<std::size_t>(family.classify(call, device_.info));
  const auto key_on = [&](Path path) {
    return Key{form_of(call), ladder_index << 32 | static_cast<std::uint32_t>(path)};
  };
  if (const auto known = any_record_of_ladder_.at(ladder_index)) {
    const Path path = family.choose_path(call, records_[*known].choice.values, device_.info);
    if (const auto found = record_of_key_.find(key_on(path)); found != record_of_key_.end())
      return records_[found->second].choice;
  }
  Choice choice = ladder_.choose(routed);
  choice.record = records_.size();
  records_.push_back({choice});
  any_record_of_ladder_.at(ladder_index) = record_of_key_[key_on(choice.path)] = choice.record;
  return choice;
}

// Fills plan.kernels. If the self-check has not run one of them, the ladder steps down and this returns false.
bool ProvenKernels::find_kernels(ProvenPlan& plan) {
  plan.kernels.clear();
  for (const auto& [launch, choice] : plan.steps) {
    std::list<ProvenKernel>& known = records_[choice.record].kernels;
    auto kernel = known.begin();
    while (kernel != known.end() &&
           !(kernel->name.data() == launch.kernel.data() && kernel->program.is_identical_to(launch.program)))
      ++kernel;
    if (kernel == known.end()) {
      if (!ladder_.admits(choice, launch)) return false;
      kernel = known.insert(kernel, {launch.program, launch.kernel});
    }
    plan.kernels.push_back(&*kernel);
  }
  return true;
}

void ProvenKernels::forget() {
  generation_ = ladder_.generation();
  record_of_key_.clear();
  any_record_of_ladder_ = {};
  records_.clear();
}

}  // namespace ballast::opencl
