#include "backends/opencl/proof/proof.hpp"

#include "core/os/host_process.hpp"

namespace ballast::opencl {

std::optional<KernelFault> unsuitability(const KernelFamily& family, Type type, const Parameters& parameters,
                                         const DeviceInfo& device) {
  const auto reason = family.is_meant_for(parameters, type, device)
                          ? family.misfit(parameters, type, device)
                          : fmt::format("the variant {} is for other hardware or precisions", parameters.variant);
  return reason ? std::optional(KernelFault(Verdict::not_applicable, *reason)) : std::nullopt;
}

Proof::Proof(const KernelFamily& family, Type type, Parameters parameters, const DeviceInfo& device,
             std::atomic<std::uint64_t>& generation)
    : family_(&family), type_(type), parameters_(std::move(parameters)), generation_(generation) {
  if (const auto fault = unsuitability(family, type, parameters_, device)) condemn(*fault);
}

void Proof::condemn(const KernelFault& fault) {
  const std::lock_guard lock(mutex_);
  if (fault_) return;
  fault_ = fault;
  condemned_ = true;
  ++generation_;
}

bool Proof::has_run(const Launch& launch) const {
  const std::lock_guard lock(mutex_);
  return kernels_.contains({launch.program, launch.kernel});
}

bool Proof::cover(const Call& call, const Choice& choice, const TestBench& bench) {
  check_of(call, choice.path).run([&] {
    if (!condemned_) check(call, choice, bench);
  });
  return !condemned_;
}

Once& Proof::check_of(const Call& call, Path path) {
  const std::pair subject(form_of(call), path);
  const std::lock_guard lock(mutex_);
  return checks_[subject];
}

void Proof::check(const Call& call, const Choice& choice, const TestBench& bench) {
  const DriverScope scope;
  try {
    // Other families are checked first, so that this one is not blamed for their crashes.
    plan_self_check(bench.device.info, call, choice, bench.others);
    auto guard = bench.guards.take(bench.device.info, bench.settings);
    guard->set_policy(bench.policy);
    guard->run(subject_of(call, choice), [&] {
      KernelSet proven = self_check(bench.device, call, choice, bench.others);
      const std::lock_guard lock(mutex_);
      kernels_.merge(proven);
    });
  } catch (const KernelFault& fault) {
    condemn(fault);
  }
}

bool Proof::cover_all(const TestBench& bench, Share share) {
  if (condemned_) return false;
  const Device& device = bench.device;
  int subject = 0;
  for (const Call& sample : family_->sample_calls(type_)) {
    if (needs_float64(sample.accumulator) && !device.info.has_float64) continue;
    if (!cover_paths(route(sample).call, bench, [&] { return subject++ % share.parts == share.part; })) return false;
  }
  return true;
}

bool Proof::cover_paths(const Call& call, const TestBench& bench, const std::function<bool()>& is_wanted) {
  if (condemned_) return false;
  Choice choice = choose(*family_, parameters_, call, bench.device.info);
  for (const Path path : family_->paths(call, choice.values, bench.device.info)) {
    choice.path = path;
    if ((!is_wanted || is_wanted()) && !cover(call, choice, bench)) return false;
  }
  return true;
}

}  // namespace ballast::opencl
