#include "host/routing.hpp"

#include "support/call_facts.hpp"
#include "support/types.hpp"

namespace ballast::host {
namespace {

// Round figures that lean towards the CPU. Rates are double-precision operations a second.
constexpr double blas_core_rate = 30e9;    // a tuned BLAS, for each core
constexpr double opencl_core_rate = 20e9;  // a CPU's OpenCL device, for each core
constexpr double reference_rate = 3e9;     // the reference routines use one core
constexpr double gpu_rate = 7e12;          // a data-centre GPU without its matrix units
constexpr double transfer_rate = 7e9;      // bytes a second, from pageable memory
constexpr double round_trip_seconds = 100e-6;
constexpr double start_seconds = 0.6;  // the driver's start and the first self-check
// With fewer operations for each byte, the CPU is done in the time that it takes to read the operands.
constexpr double least_intensity = 4;

double bytes_moved(const Call& call) {
  const auto bytes = [&](const View& view) {
    const Index items = view.batch_stride == 0 ? 1 : call.batch_count;
    return static_cast<double>(stored_elements(view)) * static_cast<double>(items * bytes_of(view.type));
  };
  return bytes(call.a) + bytes(call.b) + bytes(call.c) * (reads_output(call) ? 2 : 1);
}

}  // namespace

double Router::cpu_rate() const {
  return processor_.has_system_blas ? blas_core_rate * processor_.cores : reference_rate;
}

double Router::flop_floor() const { return cpu_rate() * round_trip_seconds; }

Route Router::route(const Call& call, const std::function<Ability()>& ask_device) {
  const double flops = flop_count(call);
  if (flops < flop_floor()) return {false, "too small for a device"};
  const double bytes = bytes_moved(call);
  if (!reads_inputs(call) || flops < least_intensity * bytes) return {false, "memory-bound"};

  const double work = needs_float64(call.type()) ? flops : flops / 2;
  const auto seconds_gained = [&](double device_rate) {
    return work / cpu_rate() - (round_trip_seconds + bytes / transfer_rate + work / device_rate);
  };
  const double gain = seconds_gained(gpu_rate);
  if (gain <= 0) return {false, "the transfers would cost more than a device saves"};
  // Starting once the time passed up equals the start's cost loses at most that cost, whatever calls follow.
  if (seconds_passed_up_.fetch_add(gain) + gain < start_seconds) return {false, "not yet worth starting OpenCL"};

  const Ability ability = ask_device();
  if (ability == Ability::unable) return {false, "no OpenCL device can run it"};
  if (ability == Ability::preferred) return {true, "faster on the GPU, transfers included"};
  if (processor_.has_system_blas) return {false, "the OpenCL device is no faster than the system BLAS"};
  if (seconds_gained(opencl_core_rate * processor_.cores) <= 0) return {false, "too small for a CPU's OpenCL device"};
  return {true, "faster than the reference routines, and there is no system BLAS"};
}

}  // namespace ballast::host
