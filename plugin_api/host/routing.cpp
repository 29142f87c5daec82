#include "host/routing.hpp"

#include "support/call_facts.hpp"
#include "support/work.hpp"

namespace ballast::host {
namespace {

constexpr Rates reference_rates{6e9, 3e9};      // the reference routines use one core
constexpr Rates opencl_core_rates{40e9, 20e9};  // a CPU's OpenCL device, for each core
// With fewer operations for each byte, the CPU is done in the time that it takes to read the operands.
constexpr double least_intensity = 4;
// The model is rough, so a near tie stays on the CPU.
constexpr double margin = 1.25;
// A solve waits for one small block after another.
constexpr double solve_slowdown = 4;

}  // namespace

Router::Router(Processor processor, std::optional<Costs> measured)
    : processor_(processor), costs_(std::move(measured).value_or(estimated_costs(processor.cores))) {}

double Router::cpu_rate(Type type) const {
  return processor_.has_system_blas ? costs_.cpu_core.of(type) * processor_.cores : reference_rates.of(type);
}

double Router::flop_floor() const { return cpu_rate(Type::float64) * costs_.call_seconds; }

Route Router::compare(const Call& call, const Costs& costs) const {
  const double flops = flop_count(call);
  const double computing = flops / costs.device_rates.of(call.type());
  const double on_cpu = flops / cpu_rate(call.type());
  const double on_device = costs.call_seconds + operand_bytes(call) / costs.transfer_rate +
                           computing * (call.operation == Operation::trsolve ? solve_slowdown : 1);
  const bool wins = on_device * margin < on_cpu;
  return {wins, wins ? "faster on the device, transfers included" : "a device would be no faster, transfers included",
          on_cpu, on_device};
}

Route Router::route(const Call& call, const std::function<Offer()>& ask_device) {
  const double flops = flop_count(call);
  if (flops < flop_floor()) return {false, "too small for a device"};
  if (!reads_inputs(call) || flops < least_intensity * operand_bytes(call)) return {false, "memory-bound"};

  const Route expected = compare(call, costs_);
  if (!expected.to_device) return expected;
  // Starting once the time passed up equals the start's cost loses at most that cost, whatever calls follow.
  const double gain = expected.cpu_seconds - expected.device_seconds;
  if (seconds_passed_up_.fetch_add(gain) + gain < costs_.start_seconds) {
    return {false, "not yet worth starting OpenCL", expected.cpu_seconds, expected.device_seconds};
  }

  const Offer offer = ask_device();
  if (offer.ability == Ability::unable) return {false, "no OpenCL device can run it"};
  return !costs_.device.empty() && costs_.device == offer.device ? expected : route_unmeasured(call, offer.ability);
}

Route Router::route_unmeasured(const Call& call, Ability ability) const {
  Costs estimates = estimated_costs(processor_.cores);
  if (ability == Ability::preferred) return compare(call, estimates);
  if (processor_.has_system_blas)
    return {false, "the device is not known to beat the system BLAS; `ballast calibrate` measures it"};
  estimates.device_rates = {opencl_core_rates.float32 * processor_.cores, opencl_core_rates.float64 * processor_.cores};
  return compare(call, estimates);
}

}  // namespace ballast::host
