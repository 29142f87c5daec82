#include "backends/opencl/ladder/proof.hpp"

#include "backends/opencl/device/host_process.hpp"

namespace ballast::opencl {

Proof::Proof(const KernelFamily& family, Type type, Parameters parameters, const DeviceInfo& device)
    : family_(&family), type_(type), parameters_(std::move(parameters)) {
  if (!family.is_meant_for(parameters_, type, device)) {
    condemn({Verdict::not_applicable,
             fmt::format("the variant {} is for other hardware or precisions", parameters_.variant)});
  } else if (const auto reason = family.misfit(parameters_, type, device)) {
    condemn({Verdict::not_applicable, *reason});
  }
}

bool Proof::cover(const Call& call, const Choice& choice, const TestBench& bench) {
  const std::pair subject(form_of(call), choice.path);
  if (fault_ || covered_.contains(subject)) return !fault_;
  const DriverScope scope;
  try {
    // Other families are checked first, so that this one is not blamed for their crashes.
    plan_self_check(bench.device.info, call, choice, bench.others);
    bench.guard.run(call, choice, [&] { kernels_.merge(self_check(bench.device, call, choice, bench.others)); });
    covered_.insert(subject);
  } catch (const KernelFault& fault) {
    condemn(fault);
  }
  return !fault_;
}

bool Proof::cover_all(const TestBench& bench, Share share) {
  if (fault_) return false;
  const Device& device = bench.device;
  int subject = 0;
  for (const Call& sample : family_->sample_calls(type_)) {
    if (needs_float64(sample.accumulator) && !device.info.has_float64) continue;
    const Call call = route(sample).call;
    Choice choice = choose(*family_, parameters_, call, device.info);
    for (const Path path : family_->paths(call, parameters_, device.info)) {
      choice.path = path;
      if (subject++ % share.parts == share.part && !cover(call, choice, bench)) return false;
    }
  }
  return true;
}

}  // namespace ballast::opencl
